package dev.tealwake.sidecar;

import static java.util.stream.Collectors.joining;

import dev.tealwake.duckdbengine.ArrowRows;
import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Layout;
import dev.tealwake.duckdbengine.Mapping;
import dev.tealwake.runtime.topics.TopicPosition;
import dev.tealwake.schemas.EventBatch;
import java.util.List;

/**
 * A table of the engine that collects events as a base is to store them. Its columns are {@code c0}, {@code c1} and so
 * on, so that no name of the source's can clash with SQL's own, and then those of {@link BaseTable#ORIGIN}.
 */
final class StagedRows {
    private final DuckDb db;
    private final BaseTable base;
    private final String table;
    private long bytes;

    StagedRows(DuckDb db, BaseTable base, String table) {
        this.db = db;
        this.base = base;
        this.table = table;
        db.execute(base.storedTypes().entrySet().stream()
                .filter(column -> !column.getKey().equals(BaseTable.BATCH))
                .map(column -> column(base, column.getKey()) + " " + column.getValue())
                .collect(joining(", ", "CREATE TABLE " + table + " (", ")")));
    }

    /** What a base's column is called here. */
    static String column(BaseTable base, String name) {
        return BaseTable.ORIGIN.contains(name)
                ? name
                : "c" + List.copyOf(base.columns().keySet()).indexOf(name);
    }

    /** The rows of such a table as the base has them. */
    static String named(BaseTable base, String rows, long batch) {
        return base.storedTypes().keySet().stream()
                .map(name -> (name.equals(BaseTable.BATCH) ? "CAST(" + batch + " AS BIGINT)" : column(base, name))
                        + " AS " + DuckDb.quote(name))
                .collect(joining(", ", "(SELECT ", " FROM " + rows + ")"));
    }

    /** Adds the rows of a load, which are all inserts. */
    void append(Layout layout, EventBatch events, Rejects.Changes rejects) {
        add(layout, events, "true", "false", rejects);
    }

    /** Adds the events from a position on. A replay brings earlier ones too, which the lake already has. */
    void merge(Layout layout, EventBatch events, TopicPosition from, Rejects.Changes rejects) {
        add(
                layout,
                events,
                "source_offset >= coalesce(" + from.offsets() + "[source_partition + 1], 0)",
                "updated",
                rejects);
    }

    String table() {
        return table;
    }

    /** The size of the events that were given. */
    long bytes() {
        return bytes;
    }

    /** A row that is set aside must leave the view, so an update that cannot be stored becomes a delete. */
    private void add(Layout layout, EventBatch events, String isNew, String isUpdate, Rejects.Changes rejects) {
        bytes += events.sizeInBytes();
        String operation = "CASE WHEN deleted OR reason IS NOT NULL THEN 'delete' WHEN " + isUpdate
                + " THEN 'update' ELSE 'insert' END";
        String insert = "INSERT INTO " + table + " SELECT "
                + layout.mappings().stream().map(StagedRows::value).collect(joining(", ")) + ", " + operation
                + ", source_time, source_partition, source_offset FROM ";
        try (ArrowRows rows = ArrowRows.withOrigins(layout, events)) {
            if (!rows.mayBeSetAside() && !rejects.hasAny(base.name())) {
                db.execute(insert + "(SELECT *, NULL AS reason FROM arrow_rows) WHERE " + isNew, rows);
                return;
            }
            db.stage(rows);
        }
        String checked = "(SELECT *, " + layout.fault() + " AS reason FROM temp.staged WHERE " + isNew + ")";
        db.execute(insert + checked + " WHERE if(deleted OR " + isUpdate + ", " + layout.hasExactKey()
                + ", reason IS NULL)");
        rejects.record(base.name(), layout, checked, layout.keyText(), "reason");
    }

    private static String value(Mapping column) {
        String value = BaseTable.isInterval(column.type()) ? "epoch_us(" + column.value() + ")" : column.value();
        return column.inKey() ? value : "CASE WHEN reason IS NULL THEN " + value + " END";
    }
}
