package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNull;

import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.EventEncoder;
import dev.tealwake.schemas.Events;
import dev.tealwake.schemas.TableSchema;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reads a source as its first load would, but hands the events to the caller and leaves Kafka alone. */
public final class DirectScan implements AutoCloseable {
    private static final int ROWS = 1;
    private static final int NOTES = 2;

    private final SourceSettings settings;
    private final Path scratch;
    private final Source source;
    private final Snapshot snapshot;

    public DirectScan(SourceSettings settings, Path scratch) {
        this.settings = settings;
        this.scratch = scratch;
        source = settings.open();
        try {
            snapshot = source.snapshot(null);
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /** When the source was as the scans show it, in epoch milliseconds. */
    public long time() {
        return snapshot.time();
    }

    public long estimateRows(SourceTable table) {
        return snapshot.estimateRows(table);
    }

    public List<SourceTable> tables() {
        return snapshot.tables();
    }

    /** The tables that a caller picks, and puts in order, by their names in targets. */
    public List<SourceTable> tables(UnaryOperator<List<String>> pick) {
        Map<String, SourceTable> byName = new LinkedHashMap<>();
        tables().forEach(table -> byName.putIfAbsent(settings.selection().targetName(table.name()), table));
        return pick.apply(List.copyOf(byName.keySet())).stream()
                .map(name -> requireNonNull(byName.get(name)))
                .toList();
    }

    /** The names in the settings that the source lacks. */
    public List<String> problems() {
        return settings.selection().unmatched(tables());
    }

    public TableSchema schema(SourceTable table) {
        return TablePlan.of(table, tables(), settings.selection()).schema();
    }

    /** Passes on the rows in batches of about {@code batchBytes}, and returns how many more were set aside. */
    public long scan(SourceTable table, int batchBytes, Consumer<EventBatch> each) {
        TablePlan plan = TablePlan.of(table, tables(), settings.selection());
        EventBatch batch = new EventBatch();
        Reconciler events = new Reconciler(
                plan,
                new EventEncoder(plan.schema(), ROWS, ROWS),
                new EventEncoder(TableSchema.SET_ASIDE, NOTES, NOTES),
                (key, value) -> {
                    if (value != null && Events.schemaId(value) == ROWS) {
                        batch.add(value);
                    }
                    if (batch.sizeInBytes() >= batchBytes) {
                        each.accept(batch);
                        batch.clear();
                    }
                },
                new RowCount(null));
        if (!plan.keyEnforced()) {
            events.use(new RowIndex(scratch));
        }
        events.beginScan();
        snapshot.scan(table, List.of(), row -> events.scanned(row, snapshot.time()));
        each.accept(batch);
        return events.setAsideCount();
    }

    @Override
    public void close() {
        try (source) {
            snapshot.close();
        }
    }
}
