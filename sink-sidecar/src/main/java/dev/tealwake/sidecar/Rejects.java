package dev.tealwake.sidecar;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.tealwake.duckdbengine.ArrowRows;
import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Layout;
import dev.tealwake.ducklake.Sql;
import dev.tealwake.runtime.topics.RowsSetAside;
import dev.tealwake.schemas.EventBatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One source's rows set aside, in the catalog's {@code tealwake_rejects}. For the target's thread. */
final class Rejects {
    private static final int PAGE = 1000;
    private static final String TABLE = " FROM tealwake_rejects WHERE source = ?";

    private final DuckDb db;
    private final String source;

    /** The tables of the engine's {@code rejected}, which has every id that is stored, so that only those are cleared. */
    private final Set<String> tables = new HashSet<>();

    Rejects(DuckDb db, Sql sql, String source) {
        this.db = db;
        this.source = source;
        db.execute(
                "CREATE TABLE rejected (table_name VARCHAR, id VARCHAR); CREATE TABLE reject_changes (table_name VARCHAR, id VARCHAR, row_key VARCHAR, reason VARCHAR, step BIGINT)");
        tables.addAll(counts(sql).keySet());
        for (String table : tables) {
            List<String> ids = List.of("");
            while (!ids.isEmpty()) {
                ids = sql.list(
                        "SELECT id" + TABLE + " AND table_name = ? AND id > ? ORDER BY id LIMIT " + PAGE,
                        row -> row.getString(1),
                        source,
                        table,
                        ids.getLast());
                db.execute("INSERT INTO rejected SELECT " + DuckDb.literal(table) + ", unnest(["
                        + ids.stream().map(DuckDb::literal).collect(joining(", ")) + "])");
            }
        }
    }

    RowsSetAside list(Sql sql) {
        return tables.isEmpty()
                ? RowsSetAside.NONE
                : new RowsSetAside(
                        counts(sql),
                        sql.list(
                                "SELECT table_name, row_key, reason" + TABLE + " ORDER BY table_name, id LIMIT "
                                        + RowsSetAside.MOST_LISTED,
                                row -> new RowsSetAside.Entry(row.getString(1), row.getString(2), row.getString(3)),
                                source));
    }

    private Map<String, Long> counts(Sql sql) {
        return sql
                .list(
                        "SELECT table_name, count(*)" + TABLE + " GROUP BY table_name",
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        source)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** What one batch does to them. */
    final class Changes {
        private final Set<String> cleared = new HashSet<>();
        private long steps;

        boolean hasAny(String table) {
            return tables.contains(table);
        }

        void clear(String table) {
            tables.stream().filter(table::equalsIgnoreCase).forEach(name -> {
                cleared.add(name);
                db.execute("DELETE FROM reject_changes WHERE table_name = " + DuckDb.literal(name));
            });
        }

        /** Takes events as {@link ArrowRows} has them. A key whose last has no reason, or is a delete, is no longer set aside. */
        void record(String table, Layout layout, String events, String key, String reason) {
            if (!hasAny(table) && db.count(events + " WHERE " + reason + " IS NOT NULL") == 0) {
                return;
            }
            tables.add(table);
            String latest = "(SELECT " + DuckDb.literal(table) + " AS table_name, " + layout.keyId()
                    + " AS id, replace(" + key + ", chr(0), ' ') AS row_key, CASE WHEN NOT deleted THEN " + reason
                    + " END AS why FROM " + layout.latest(events) + ")";
            db.execute("INSERT INTO rejected SELECT table_name, id FROM " + latest
                    + " ANTI JOIN rejected USING (table_name, id) WHERE why IS NOT NULL");
            db.execute("INSERT INTO reject_changes SELECT *, " + ++steps + " FROM " + latest
                    + " SEMI JOIN rejected USING (table_name, id)");
        }

        void note(String table, EventBatch notes) {
            try (ArrowRows rows = new ArrowRows(Layout.NOTES, notes)) {
                db.stage(rows);
            }

            record(table, Layout.NOTES, "temp.staged", "c0", "c1");
        }

        void save(Sql sql) {
            cleared.forEach(table -> sql.update("DELETE" + TABLE + " AND table_name = ?", source, table));
            if (steps == 0) {
                return;
            }
            List<List<String>> page = new ArrayList<>();
            db.forEach("FROM reject_changes QUALIFY step = max(step) OVER (PARTITION BY table_name, id)", row -> {
                page.add(row);
                if (page.size() == PAGE) {
                    save(sql, page);
                }
            });
            save(sql, page);
        }

        void discard() {
            if (steps > 0) {
                db.execute("DELETE FROM reject_changes");
            }
        }

        private void save(Sql sql, List<List<String>> page) {
            sql.updateEach(
                    "DELETE" + TABLE + " AND table_name = ? AND id = ?",
                    page.stream()
                            .map(row -> new Object[] {source, row.get(0), row.get(1)})
                            .toList());
            sql.updateEach(
                    "INSERT INTO tealwake_rejects (source, table_name, id, row_key, reason) VALUES (?, ?, ?, ?, ?)",
                    page.stream()
                            .filter(row -> !row.get(3).isEmpty())
                            .map(row -> new Object[] {source, row.get(0), row.get(1), row.get(2), row.get(3)})
                            .toList());
            page.clear();
        }
    }
}
