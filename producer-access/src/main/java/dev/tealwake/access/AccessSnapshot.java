package dev.tealwake.access;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.runtime.source.SourceTable;
import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.schemas.Row;
import dev.tealwake.schemas.Structure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** @param before the tables of the snapshot before this one */
record AccessSnapshot(Reading reading, Map<String, Census> before, long time, Duration paused) implements Snapshot {
    @Override
    public List<SourceTable> tables() {
        return reading.censuses().values().stream().map(Census::definition).toList();
    }

    @Override
    public Structure structure() {
        return reading.structure();
    }

    @Override
    public @Nullable LogPosition position() {
        return null;
    }

    @Override
    public long estimateRows(SourceTable table) {
        return census(table).rows().size();
    }

    @Override
    public boolean isUnchanged(SourceTable table) {
        return census(table).equals(before.get(table.name()));
    }

    @Override
    public long keptRows(SourceTable table) {
        Census old = before.get(table.name());
        return old == null || !old.definition().equals(table)
                ? 0
                : old.rows().size() - old.rows().without(census(table).rows()).count();
    }

    @Override
    public void scan(SourceTable table, List<@Nullable Object> afterKey, Consumer<Row> rows) {
        reading.scan(table.name(), rows);
    }

    private Census census(SourceTable table) {
        return requireNonNull(reading.censuses().get(table.name()));
    }

    /** The source keeps the copy, for the next poll of an unchanged file. */
    @Override
    public void close() {}
}
