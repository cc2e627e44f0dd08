package dev.tealwake.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tealwake.duckdbengine.ArrowRows;
import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Layout;
import dev.tealwake.duckdbengine.Mapping;
import dev.tealwake.runtime.TableException;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.TableSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies events to the attached file's tables, as sets. It notes what it touched. */
final class TableWriter {
    /**
     * Less than a row group, so that each insert continues the last. Larger ones each leave a part-filled group, and
     * the checkpoint then writes the whole table a second time to merge them.
     */
    private static final int ROWS_PER_INSERT = 102_400;

    private final DuckDb db;
    private final FileColumns columns;
    private final @Nullable String decimalMark;
    private final Map<TableSchema, Layout> layouts;
    private final Map<String, Long> rowCounts;
    private boolean hasRejects;
    private boolean touched;
    private boolean restructured;

    /** The layouts are a cache, which holds for as long as nobody else alters the file. */
    TableWriter(DuckDb db, @Nullable String decimalMark, Map<TableSchema, Layout> layouts, FileState start) {
        rowCounts = new HashMap<>(start.rowCounts());
        hasRejects = !start.setAside().counts().isEmpty();
        this.db = db;
        columns = new FileColumns(db);
        this.decimalMark = decimalMark;
        this.layouts = layouts;
    }

    void replace(TableSchema table) {
        if (table.name().equalsIgnoreCase(Bookkeeping.SYNC_STATE)) {
            throw new TableException(Bookkeeping.NAME_IS_TAKEN);
        }
        restructured = true;
        layouts.keySet().removeIf(cached -> cached.name().equalsIgnoreCase(table.name()));
        change(() -> new TableDefinition(columns, table).create(db));
        rowCounts.put(table.name(), 0L);
    }

    void drop(String table) {
        restructured = true;
        db.execute("DROP TABLE IF EXISTS " + AttachedFile.table(table));
        Bookkeeping.forget(db, table);
        columns.set(table, List.of());
    }

    void append(TableSchema table, EventBatch events) {
        Layout layout = layout(table);
        change(() -> {
            for (int first = 0; first < events.size(); first += ROWS_PER_INSERT) {
                int size = Math.min(ROWS_PER_INSERT, events.size() - first);
                try (ArrowRows rows = new ArrowRows(layout, events, first, size)) {
                    if (rows.mayBeSetAside()) {
                        db.stage(rows);
                        insert(layout, "temp.staged");
                        reject(layout, "temp.staged");
                    } else {
                        db.execute(insertInto(layout) + " FROM arrow_rows", rows);
                        count(layout, size);
                    }
                }
            }
        });
    }

    void merge(TableSchema table, EventBatch events) {
        Layout layout = layout(table);
        change(() -> {
            boolean mayReject;
            try (ArrowRows rows = new ArrowRows(layout, events)) {
                db.stage(rows);
                mayReject = rows.mayBeSetAside();
            }
            String keys = layout.keys(key -> key.value() + " AS " + key.name(), ", ");
            long deleted = db.update("DELETE FROM " + AttachedFile.table(table.name()) + " old USING (SELECT " + keys
                    + " FROM temp.staged WHERE " + layout.hasExactKey() + ") new WHERE "
                    + layout.sameKey());
            count(layout, -deleted);
            clearRejects(table, layout);
            insert(layout, survivors(layout));
            if (mayReject) {
                reject(layout, survivors(layout));
            }
        });
    }

    void note(TableSchema table, EventBatch notes) {
        try (ArrowRows rows = new ArrowRows(Layout.NOTES, notes)) {
            db.stage(rows);
        }
        clearRejects(table, Layout.NOTES);
        hasRejects = true;
        db.execute("INSERT INTO " + Bookkeeping.REJECTS + " SELECT " + DuckDb.literal(table.name()) + ", c0, c1, "
                + Layout.NOTES.keyId() + " FROM " + survivors(Layout.NOTES));
    }

    /** By table. They are kept up, since counting a large table takes longer than changing it. */
    Map<String, Long> rowCounts() {
        return Map.copyOf(rowCounts);
    }

    /** Whether any table's rows may have changed. */
    boolean touched() {
        return touched;
    }

    /** Whether any table was replaced or dropped. */
    boolean restructured() {
        return restructured;
    }

    /** The last staged event of each key, unless it is a delete. */
    private static String survivors(Layout layout) {
        return "(FROM " + layout.latest("temp.staged") + " WHERE NOT deleted)";
    }

    private void insert(Layout layout, String rows) {
        count(layout, db.update(insertInto(layout) + " FROM " + rows + " WHERE " + layout.fault() + " IS NULL"));
    }

    private void reject(Layout layout, String rows) {
        hasRejects = true;
        db.execute("INSERT INTO " + Bookkeeping.REJECTS + " SELECT " + DuckDb.literal(layout.table()) + ", "
                + layout.keyText() + ", " + layout.fault() + " AS reason, " + layout.keyId() + " FROM " + rows
                + " WHERE reason IS NOT NULL");
    }

    private static String insertInto(Layout layout) {
        return "INSERT INTO " + AttachedFile.table(layout.table()) + " (" + layout.names() + ") SELECT "
                + layout.mappings().stream().map(Mapping::value).collect(joining(", "));
    }

    private void clearRejects(TableSchema table, Layout staged) {
        if (!hasRejects) {
            return;
        }
        db.execute("DELETE FROM " + Bookkeeping.REJECTS + " WHERE table_name = " + DuckDb.literal(table.name())
                + " AND id IN (SELECT " + staged.keyId() + " FROM temp.staged)");
    }

    private Layout layout(TableSchema table) {
        return layouts.computeIfAbsent(
                table, schema -> Layout.of(schema, TableDefinition.typesInFile(columns, schema.name()), decimalMark));
    }

    private void count(Layout layout, long added) {
        rowCounts.merge(layout.table(), added, Long::sum);
    }

    private void change(Runnable statements) {
        touched = true;
        try {
            statements.run();
        } catch (DuckDb.StatementException e) {
            if (e.isAboutTheStatement()) {
                throw new TableException(
                        "DuckDB refused it: " + e.getMessage()
                                + ". Remove what is in its way from the file, or give it another `name`",
                        e);
            }
            throw e;
        }
    }
}
