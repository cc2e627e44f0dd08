package dev.tealwake.mariadb;

import static java.util.stream.Collectors.joining;

import dev.tealwake.mariadb.Catalog.Table;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.jdbc.SqlMessage;
import dev.tealwake.runtime.source.OversizedRow;
import dev.tealwake.schemas.Row;
import dev.tealwake.schemas.RowReader;
import dev.tealwake.schemas.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams one table or view, in the connection's transaction. */
final class TableScan {
    static final int NO_SUCH_TABLE = 1146;
    static final int ACCESS_DENIED = 1142;
    static final int COLUMN_DENIED = 1143;

    static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int DEFINITION_CHANGED = 1412;

    private static final long FETCH_BYTES = 2 << 20;
    private static final int MAX_FETCH_ROWS = 2000;
    private static final int MIN_PAGE_ROWS = 16;

    private final Connection connection;
    private final Login login;
    private final Table table;
    private final ColumnCodec[] codecs;
    private final Optional<String> tooLarge;
    private final int rowsPerFetch;
    private final Row row = new Row();

    private interface Reading {
        void run() throws SQLException;
    }

    TableScan(Connection connection, Login login, Table table, List<ColumnCodec> codecs) {
        this.connection = connection;
        this.login = login;
        this.table = table;
        this.codecs = codecs.toArray(ColumnCodec[]::new);
        List<NativeColumn> read = IntStream.range(0, codecs.size())
                .filter(i -> !codecs.get(i).equals(ColumnCodecs.UNREAD))
                .mapToObj(table.columns()::get)
                .toList();
        tooLarge = RowSize.exceedsLimit(read);
        long widestRow =
                1 + read.stream().mapToLong(column -> 16 + column.widestValue()).sum();
        rowsPerFetch = Math.clamp(FETCH_BYTES / widestRow, 1, MAX_FETCH_ROWS);
    }

    void run(List<@Nullable Object> afterKey, Consumer<Row> rows) {
        guard(() -> read(afterKey, rows));
    }

    /** Reads the rows whose columns equal one of the lists of values. */
    void runMatching(List<String> columns, List<List<@Nullable Object>> values, Consumer<Row> rows) {
        String match =
                columns.stream().map(column -> Sql.quote(column) + " <=> ?").collect(joining(" AND "));
        List<@Nullable Object> parameters = new ArrayList<>();
        values.forEach(parameters::addAll);
        guard(() -> query(
                " WHERE " + String.join(" OR ", Collections.nCopies(values.size(), match)),
                parameters,
                streaming(),
                rows));
    }

    private void guard(Reading reading) {
        try {
            Sql.execute(connection, "SAVEPOINT before_scan");
            try {
                reading.run();
            } catch (SQLException e) {
                if (!connection.isValid(5)) {
                    throw e;
                }
                String remedy =
                        e.getErrorCode() == DEFINITION_CHANGED ? "" : ". Mend that at the source, or exclude it";
                throw new TableException("The source cannot read it: " + SqlMessage.of(e) + remedy, e);
            } finally {
                if (!connection.isClosed()) {
                    // Lets an ALTER of this table go ahead. MariaDB with a binlog keeps it waiting all the same.
                    Sql.execute(connection, "ROLLBACK TO SAVEPOINT before_scan");
                }
            }
        } catch (SQLException e) {
            throw login.failure(e);
        }
    }

    /** Reading a MyISAM table blocks its writers, so it is done in short pages, each fetched whole if it must fit. */
    private void read(List<@Nullable Object> afterKey, Consumer<Row> rows) throws SQLException {
        if (table.transactional() || !table.isResumable()) {
            queryAfter(afterKey, "", streaming(), rows);
            return;
        }
        List<@Nullable Object> after = afterKey;
        int pageRows = Math.max(MIN_PAGE_ROWS, rowsPerFetch);
        while (queryAfter(after, " LIMIT " + pageRows, tooLarge.isPresent() ? streaming() : 0, rows) == pageRows) {
            RowReader reader = new RowReader().at(row.bytes(), 0);
            List<@Nullable Object> last = new ArrayList<>();
            Stream.of(codecs).forEach(codec -> last.add(Values.read(reader, codec.type())));
            after = new ArrayList<>();
            for (String column : table.key()) {
                after.add(last.get(table.columns().indexOf(table.column(column))));
            }
        }
    }

    /** Connector/J streams only row by row. */
    private int streaming() {
        return login.usesConnectorJ() ? Integer.MIN_VALUE : rowsPerFetch;
    }

    private long queryAfter(List<@Nullable Object> afterKey, String limit, int fetchSize, Consumer<Row> rows)
            throws SQLException {
        List<String> key = table.key().stream().map(Sql::quote).toList();
        // Spelt out, because MariaDB does not use an index for (a, b) > (?, ?).
        StringJoiner where = new StringJoiner(" OR ", " WHERE ", "").setEmptyValue("");
        List<@Nullable Object> parameters = new ArrayList<>();
        for (int i = 0; i < afterKey.size(); i++) {
            where.add(key.subList(0, i).stream()
                            .map(column -> column + " = ? AND ")
                            .collect(joining()) + key.get(i) + " > ?");
            parameters.addAll(afterKey.subList(0, i + 1));
        }
        String order = table.isResumable() ? " ORDER BY " + String.join(", ", key) : "";
        return query(where + order + limit, parameters, fetchSize, rows);
    }

    private long query(String clauses, List<@Nullable Object> parameters, int fetchSize, Consumer<Row> rows)
            throws SQLException {
        try (PreparedStatement select =
                connection.prepareStatement("SELECT " + selectList() + " FROM " + Sql.quote(table.name()) + clauses)) {
            for (int i = 0; i < parameters.size(); i++) {
                select.setObject(i + 1, bindable(parameters.get(i)));
            }
            select.setFetchSize(fetchSize);
            ResultSet result = select.executeQuery();
            long count = 0;
            while (result.next()) {
                decode(result);
                try {
                    rows.accept(row);
                } catch (RuntimeException e) {
                    // Closing the statement would first read all its remaining rows.
                    connection.abort(Runnable::run);
                    throw e;
                }
                count++;
            }
            return count;
        }
    }

    private void decode(ResultSet result) throws SQLException {
        row.clear();
        for (int i = 0; i < codecs.length; i++) {
            try {
                codecs[i].fromResult().add(result, i + 1, row);
            } catch (RuntimeException e) {
                throw new TableException(
                        "The column " + table.columns().get(i).name() + " holds a value that is not a "
                                + codecs[i].type() + ". If it was not just altered, CAST it in a view",
                        e);
            }
        }
        if (tooLarge.isPresent() && result.getInt(codecs.length + 1) != 0) {
            OversizedRow.mark(row);
        }
    }

    private String selectList() {
        // A broken view lists no columns; selecting from it gets the server's explanation.
        StringJoiner list = new StringJoiner(", ").setEmptyValue("*");
        for (int i = 0; i < codecs.length; i++) {
            boolean withheld =
                    tooLarge.isPresent() && RowSize.isLarge(table.columns().get(i));
            list.add(
                    withheld
                            ? "IF(" + tooLarge.get() + ", NULL, " + codecs[i].expression() + ")"
                            : codecs[i].expression());
        }
        tooLarge.ifPresent(list::add);
        return list.toString();
    }

    /** Dates go as text, which keeps the drivers' calendars out of it. */
    private static @Nullable Object bindable(@Nullable Object value) {
        if (value instanceof UUID || value instanceof LocalDate || value instanceof LocalDateTime) {
            return value.toString().replace('T', ' ');
        }
        return value instanceof BigInteger big ? new BigDecimal(big) : value;
    }
}
