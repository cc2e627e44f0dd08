package dev.tealwake.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The ten million order lines and the view on them, which are generated once and kept between invocations. */
final class BigTable {
    private static final int CHANGES = 1000;

    private final Schema schema;
    private final int rows;
    private final Map<String, Checksum> checksums = new HashMap<>();

    BigTable(Rig rig) throws IOException, SQLException {
        rows = rig.effort().size(10_000_000);
        schema = rig.source("big_" + rows);
        if (!isComplete()) {
            System.err.println("  Generating " + Report.count(rows) + " rows");
            schema.empty().fill("order_line", rows).fill("order_view", rows);
        }
    }

    Schema schema() {
        return schema;
    }

    int rows() {
        return rows;
    }

    Checksum checksum(String relation) throws SQLException {
        Checksum known = checksums.get(relation);
        if (known == null) {
            known = Checksum.of(schema, relation);
            checksums.put(relation, known);
        }
        return known;
    }

    /** A query whose answer every {@link #scatterChanges} raises. */
    String probe(String relation) {
        return "SELECT quantity FROM " + relation + " WHERE id = " + rows / CHANGES;
    }

    /** Updates rows all over the table, and leaves the commit to the caller. The checksums follow without a scan. */
    void scatterChanges(Connection transaction) throws SQLException {
        String where = IntStream.rangeClosed(1, CHANGES)
                .mapToObj(i -> Integer.toString(i * (rows / CHANGES)))
                .collect(joining(",", " WHERE id IN (", ")"));
        transaction.setAutoCommit(false);
        try (Statement statement = transaction.createStatement()) {
            statement.execute("UPDATE order_line SET quantity = quantity + 1" + where);
        }
        for (Map.Entry<String, Checksum> known : checksums.entrySet()) {
            String changed = known.getKey() + where;
            known.setValue(known.getValue().replacing(Checksum.of(schema, changed), Checksum.of(transaction, changed)));
        }
    }

    /** The view is made last. */
    private boolean isComplete() throws SQLException {
        try (Connection server = schema.server().connect("")) {
            return Sql.number(
                            server,
                            "SELECT count(*) FROM information_schema.views WHERE table_schema = '" + schema.name()
                                    + "' AND table_name = '" + Checksum.VIEW + "'")
                    > 0;
        }
    }
}
