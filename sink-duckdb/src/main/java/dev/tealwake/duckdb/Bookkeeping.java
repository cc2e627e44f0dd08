package dev.tealwake.duckdb;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Mapping;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.sink.Progress;
import dev.tealwake.runtime.topics.RowsSetAside;
import dev.tealwake.runtime.topics.TopicPosition;
import dev.tealwake.schemas.TableSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tealwake's own tables in the attached file: the schema {@code _tealwake}, and {@code sync_state} for readers. */
final class Bookkeeping {
    static final String SYNC_STATE = "sync_state";
    static final String NAME_IS_TAKEN =
            "Tealwake keeps its own table of this name in the file. Give this one another under `tables`, with `name`";
    static final String REJECTS = "target._tealwake.rejects";

    private static final int FORMAT = 1;

    private Bookkeeping() {}

    /** Refuses a file that is in a newer format, or holds another source. */
    static void requireUsable(DuckDb db, String source, DuckDbSink sink) {
        if (!exists(db)) {
            return;
        }
        List<String> file =
                db.rows("SELECT format, source FROM target._tealwake.file").get(0);
        if (Integer.parseInt(file.get(0)) > FORMAT) {
            throw new PipelineException(sink.location(source) + " was written by a newer Tealwake, in format "
                    + file.get(0) + ". Upgrade this one.");
        }
        if (!file.get(1).equals(source)) {
            throw new PipelineException(sink.location(source) + " holds the source " + file.get(1)
                    + ". Change `path`, or remove the file.");
        }
    }

    /** Tables that are missing from the file, or were converted under another decimal mark, are to be loaded again. */
    static FileState read(DuckDb db, String source, DuckDbSink sink) {
        if (!exists(db)) {
            return FileState.EMPTY;
        }
        requireUsable(db, source, sink);
        boolean sameMark = db.rows("SELECT decimal_mark FROM target._tealwake.file")
                .get(0)
                .get(0)
                .equals(requireNonNullElse(sink.decimalMark(), ""));
        Set<String> tables = AttachedFile.tables(db, "main");
        Map<String, Progress> progress = new HashMap<>();
        Map<String, Long> counts = new HashMap<>();
        for (List<String> row : db.rows(
                "SELECT source_table, table_name, generation, next_offset, as_of, status, error FROM target._tealwake.progress")) {
            Progress stored = new Progress(
                    row.get(1),
                    Long.parseLong(row.get(2)),
                    TopicPosition.parse(row.get(3)),
                    Long.parseLong(row.get(4)),
                    Progress.Status.valueOf(row.get(5)),
                    row.get(6).isEmpty() ? null : row.get(6));
            progress.put(
                    row.get(0), sameMark && tables.contains(stored.targetName()) ? stored : stored.withoutGeneration());
            counts.put(
                    stored.targetName(),
                    tables.contains(stored.targetName()) ? db.count(AttachedFile.table(stored.targetName())) : 0);
        }
        Map<String, String> views = new HashMap<>();
        Map<String, String> viewErrors = new HashMap<>();
        for (List<String> row : db.rows("SELECT name, query, error FROM target._tealwake.views")) {
            views.put(row.get(0), row.get(1));
            if (!row.get(2).isEmpty()) {
                viewErrors.put(row.get(0), row.get(2));
            }
        }
        return new FileState(progress, counts, views, viewErrors, rowsSetAside(db));
    }

    static RowsSetAside rowsSetAside(DuckDb db) {
        Map<String, Long> counts = db.rows("SELECT table_name, count(*) FROM " + REJECTS + " GROUP BY ALL").stream()
                .collect(toMap(row -> row.get(0), row -> Long.parseLong(row.get(1))));
        return counts.isEmpty()
                ? RowsSetAside.NONE
                : new RowsSetAside(
                        counts,
                        db
                                .rows("SELECT table_name, row_key, reason FROM " + REJECTS + " ORDER BY ALL LIMIT "
                                        + RowsSetAside.MOST_LISTED)
                                .stream()
                                .map(row -> new RowsSetAside.Entry(row.get(0), row.get(1), row.get(2)))
                                .toList());
    }

    static void createTables(DuckDb db) {
        db.execute("""
                CREATE SCHEMA IF NOT EXISTS target._tealwake;
                CREATE TABLE IF NOT EXISTS target._tealwake.file (format INTEGER, source VARCHAR, decimal_mark VARCHAR);
                CREATE TABLE IF NOT EXISTS target._tealwake.columns (
                  table_name VARCHAR, column_name VARCHAR, type VARCHAR, adopted BOOLEAN);
                CREATE TABLE IF NOT EXISTS target._tealwake.views (name VARCHAR, query VARCHAR, error VARCHAR);
                CREATE TABLE IF NOT EXISTS target._tealwake.rejects (
                  table_name VARCHAR, row_key VARCHAR, reason VARCHAR, id VARCHAR)
                """);
    }

    /** Stores what changes only with the settings or with a load. */
    static void writeSettings(DuckDb db, String source, @Nullable String decimalMark, FileState state) {
        replace(db, "file", Stream.of(FORMAT + ", " + literal(source) + ", " + literal(decimalMark)));
        replace(
                db,
                "views",
                state.views().entrySet().stream()
                        .map(view -> literal(view.getKey()) + ", " + literal(view.getValue()) + ", "
                                + literal(state.viewErrors().get(view.getKey()))));
    }

    static void writeProgress(DuckDb db, FileState state) {
        db.execute("""
                CREATE OR REPLACE TABLE target._tealwake.progress (
                  source_table VARCHAR, table_name VARCHAR, generation BIGINT, next_offset VARCHAR, as_of BIGINT,
                  status VARCHAR, error VARCHAR, row_count BIGINT)
                """);
        insert(db, "progress", state.progress().entrySet().stream().map(entry -> {
            Progress table = entry.getValue();
            return String.join(
                    ", ",
                    literal(entry.getKey()),
                    literal(table.targetName()),
                    table.generation() + ", " + literal(table.position().toString()) + ", " + table.asOf(),
                    literal(table.status().name()),
                    literal(table.error()),
                    String.valueOf(state.rowCounts().getOrDefault(table.targetName(), 0L)));
        }));
        db.execute("""
                CREATE OR REPLACE TABLE target.main.sync_state AS
                SELECT table_name, lower(status) AS status, row_count,
                  (SELECT count(*) FROM target._tealwake.rejects r WHERE r.table_name = p.table_name) AS rows_set_aside,
                  CAST(epoch_ms(nullif(as_of, 0)) AS TIMESTAMPTZ) AS last_synced_at, error AS last_error
                FROM target._tealwake.progress p
                UNION ALL SELECT name, 'failed', 0, 0, NULL, error FROM target._tealwake.views WHERE error IS NOT NULL
                ORDER BY table_name
                """);
    }

    /** For each column that was synced into the table: its name, its own type, and whether the table was adopted. */
    static List<List<String>> syncedColumns(DuckDb db, String table) {
        return db.rows("SELECT column_name, type, adopted FROM target._tealwake.columns WHERE " + isTable(table));
    }

    static void recordColumns(DuckDb db, TableSchema table, boolean adopted) {
        forget(db, table.name());
        insert(
                db,
                "columns",
                table.columns().stream()
                        .map(column -> String.join(
                                ", ",
                                literal(table.name()),
                                literal(column.name()),
                                literal(Mapping.wantedType(column)),
                                String.valueOf(adopted))));
    }

    static void forget(DuckDb db, String table) {
        db.execute("DELETE FROM target._tealwake.columns WHERE " + isTable(table) + "; DELETE FROM " + REJECTS
                + " WHERE " + isTable(table));
    }

    private static boolean exists(DuckDb db) {
        return AttachedFile.tables(db, "_tealwake").contains("file");
    }

    private static String isTable(String table) {
        return "lower(table_name) = lower(" + literal(table) + ")";
    }

    private static void replace(DuckDb db, String table, Stream<String> rows) {
        db.execute("DELETE FROM target._tealwake." + table);
        insert(db, table, rows);
    }

    private static void insert(DuckDb db, String table, Stream<String> rows) {
        String values = rows.map(row -> "(" + row + ")").collect(joining(", "));
        if (!values.isEmpty()) {
            db.execute("INSERT INTO target._tealwake." + table + " VALUES " + values);
        }
    }

    private static String literal(@Nullable String text) {
        return DuckDb.literal(text);
    }
}
