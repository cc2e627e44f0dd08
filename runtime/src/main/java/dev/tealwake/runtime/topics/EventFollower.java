package dev.tealwake.runtime.topics;

import dev.tealwake.schemas.Events;
import dev.tealwake.schemas.Operation;
import dev.tealwake.schemas.RowReader;
import dev.tealwake.schemas.TableSchema;
import dev.tealwake.schemas.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Follows the committed events of a source's tables, decoded, for people to look at. For one thread. */
public final class EventFollower implements AutoCloseable {
    /** A delete's row has only the key's columns. */
    public record Event(
            String table,
            Operation operation,
            Instant sourceTime,
            int partition,
            long offset,
            Map<String, @Nullable Object> row) {}

    private final Cluster cluster;
    private final String source;
    private final Predicate<String> wanted;
    private final Instant start;
    private final CheckpointReader checkpoints;
    private final RangeReader reader;
    private final Map<String, TopicPosition> positions = new HashMap<>();

    public EventFollower(Cluster cluster, String source, Predicate<String> wanted, Instant start) {
        this.cluster = cluster;
        this.source = source;
        this.wanted = wanted;
        this.start = start;
        checkpoints = new CheckpointReader(cluster, source);
        reader = new RangeReader(cluster, 8 << 20);
    }

    /** Passes on what is new, a table at a time. */
    public void poll(Duration wait, Consumer<Event> each) {
        checkpoints.poll(wait);
        for (TableState table : checkpoints.newest().tables()) {
            if (wanted.test(table.name()) && table.generation().id() != 0) {
                String topic = cluster.names().table(source, table.name());
                TopicPosition from =
                        positions.computeIfAbsent(topic, _ -> cluster.positionAt(topic, start.toEpochMilli()));
                reader.read(
                        topic,
                        from,
                        table.end(),
                        record -> decode(table.name(), record).ifPresent(each));
                positions.put(topic, from.max(table.end()));
            }
        }
    }

    @Override
    public void close() {
        try (reader) {
            checkpoints.close();
        }
    }

    /** Empty for a tombstone, and for a note on a row that was set aside. */
    private Optional<Event> decode(String table, ConsumerRecord<byte[], byte[]> record) {
        byte[] value = record.value();
        TableSchema schema =
                value == null ? TableSchema.SET_ASIDE : cluster.schemas().table(Events.schemaId(value));
        if (value == null || schema.equals(TableSchema.SET_ASIDE)) {
            return Optional.empty();
        }
        Operation operation = Events.operation(value, 0);
        List<@Nullable Object> values = Values.read(Events.row(new RowReader(), value, 0), schema.columns());
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            String column = schema.columns().get(i).name();
            if (operation != Operation.DELETE || schema.key().contains(column)) {
                row.put(column, values.get(i));
            }
        }
        return Optional.of(new Event(
                table,
                operation,
                Instant.ofEpochMilli(Events.sourceTime(new RowReader(), value, 0)),
                record.partition(),
                record.offset(),
                row));
    }
}
