package dev.tealwake.mirror;

import static java.util.stream.Collectors.joining;

import dev.tealwake.schemas.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table's incoming rows in a scratch table, which statements call {@code s}. Its columns have the types and
 * collations of the mirror's, so the server compares them as its indexes will.
 */
final class Stage {
    static final long WRITE = 0;
    static final long DELETE = 1;
    /** Set aside for its own values. */
    static final long UNFIT = 2;
    /** Set aside because of another row, or by the server. */
    static final long BLOCKED = 3;

    static final int REASON_LENGTH = 500;

    static final String TO_WRITE = "s.state = " + WRITE;

    private static final long CHUNK_BYTES = 4 << 20;

    private final Session session;
    private final StagedRows converter;
    private final int batchSize;
    private final ScratchTable table;
    private final ScratchTable marks;
    private final List<SourceRow> chunk = new ArrayList<>();
    private long chunkBytes;

    /**
     * Replaces the session's earlier stage.
     *
     * @param indexed whether its rows will be looked up by key. The index takes over a quarter of the time of staging
     */
    Stage(Mirror mirror, Layout layout, boolean indexed) {
        session = mirror.session();
        converter = new StagedRows(layout, mirror.settings());
        batchSize = mirror.settings().batchSize();
        Dialect dialect = mirror.dialect();
        List<StoredColumn> columns = new ArrayList<>(List.of(
                ScratchTable.number(dialect, "seq"),
                ScratchTable.column(dialect, "id", Kind.BLOB, SourceRow.ID_BYTES),
                ScratchTable.number(dialect, "state"),
                ScratchTable.column(dialect, "reason", Kind.VARCHAR, REASON_LENGTH),
                layout.hash().copyAs("row_hash")));
        layout.fields().forEach(field -> columns.add(field.stagedColumn()));
        table = ScratchTable.create(
                session,
                "stage",
                columns,
                indexed ? layout.key().stream().map(Layout.Field::staged).toList() : List.of());
        marks = ScratchTable.create(session, "marks", List.of(ScratchTable.number(dialect, "seq")), List.of());
    }

    String from() {
        return table.name() + " s";
    }

    /** Call {@link #flush} after the last, inside the same transaction. */
    void add(SourceRow row) {
        long size = StagedRows.size(row);
        if (chunk.size() >= batchSize
                || chunkBytes + size > Math.min(CHUNK_BYTES, session.dialect().maxBytes())) {
            flush();
        }
        chunk.add(row);
        chunkBytes += size;
    }

    void flush() {
        if (!chunk.isEmpty()) {
            load(chunk);
        }
        chunk.clear();
        chunkBytes = 0;
    }

    void keepLastOfEachKey() {
        if (mark(allButFirst("s.id", "s.seq DESC", "1 = 1")) > 0) {
            delete(joinMarks(), "1 = 1");
        }
    }

    void delete(String joins, String condition) {
        session.execute("DELETE s FROM " + from() + " " + joins + " WHERE " + condition);
    }

    void update(String joins, String assignments, String condition) {
        session.execute(session.dialect().update("s", from(), joins, assignments, condition));
    }

    /** Sets aside the rows whose {@code seq} the query selects, and says whether there were any. */
    boolean setAside(String query, String reason) {
        boolean any = mark(query) > 0;
        if (any) {
            update(joinMarks(), blocking(reason), "1 = 1");
        }
        return any;
    }

    void setAside(long sequence, String reason) {
        update("", blocking(reason), "s.seq = " + sequence);
    }

    /** Of the rows to write that share values in these columns, sets aside all but the first. NULL equals nothing. */
    boolean setAsideRepeats(List<Layout.Field> fields, String reason) {
        return setAside(
                allButFirst(
                        fields.stream().map(field -> field.in("s")).collect(joining(", ")),
                        "s.seq",
                        TO_WRITE
                                + fields.stream()
                                        .map(field -> " AND " + field.in("s") + " IS NOT NULL")
                                        .collect(joining())),
                reason);
    }

    /** Halves the rows until it has found any that the server refuses, such as for an adopted column's character set. */
    private void load(List<SourceRow> rows) {
        List<@Nullable Object[]> staged = new ArrayList<>(rows.size());
        rows.forEach(row -> staged.add(converter.of(row)));
        SqlFailure failure = tryLoad(staged);
        if (failure != null && rows.size() > 1) {
            load(rows.subList(0, rows.size() / 2));
            load(rows.subList(rows.size() / 2, rows.size()));
        } else if (failure != null) {
            String reason = "A value does not fit its column: " + failure.getMessage();
            if (rows.get(0).deleted()
                    || tryLoad(Collections.singletonList(converter.unfit(rows.get(0), reason))) != null) {
                session.load(table, Collections.singletonList(converter.withoutKey(rows.get(0), reason)));
            }
        }
    }

    private @Nullable SqlFailure tryLoad(List<@Nullable Object[]> rows) {
        return session.attempt("staging", () -> session.load(table, rows));
    }

    private String allButFirst(String partition, String order, String condition) {
        return "SELECT seq FROM (SELECT s.seq, ROW_NUMBER() OVER (PARTITION BY " + partition + " ORDER BY " + order
                + ") AS place FROM " + from() + " WHERE " + condition + ") ranked WHERE place > 1";
    }

    /** Choosing and changing rows are two statements, since MySQL lets each name the stage only once. */
    private long mark(String query) {
        session.execute("DELETE FROM " + marks.name());
        return session.execute("INSERT INTO " + marks.name() + " (seq) " + query);
    }

    private String joinMarks() {
        return "JOIN " + marks.name() + " k ON k.seq = s.seq";
    }

    private String blocking(String reason) {
        return "s.state = " + BLOCKED + ", s.reason = " + session.dialect().literal(Names.cut(reason, REASON_LENGTH));
    }
}
