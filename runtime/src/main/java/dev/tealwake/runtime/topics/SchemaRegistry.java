package dev.tealwake.runtime.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.schemas.AvroSchemas;
import dev.tealwake.schemas.EventEncoder;
import dev.tealwake.schemas.Structure;
import dev.tealwake.schemas.TableSchema;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Avro schemas, and sources' structures, by id, kept in a topic. An id is one more than the offset of the schema's first record, so processes
 * agree on ids without any lock. Safe to share between threads.
 */
public final class SchemaRegistry {
    private final Cluster cluster;
    private final Map<String, Integer> ids = new HashMap<>();
    private final Map<Integer, String> texts = new HashMap<>();
    private final Map<Integer, TableSchema> tables = new HashMap<>();
    private long readUntil;

    SchemaRegistry(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Registers whichever of the tables' schemas are new, in one write. */
    public synchronized void register(Collection<TableSchema> tables) {
        store(tables.stream()
                .flatMap(table -> Stream.of(AvroSchemas.keySchema(table), AvroSchemas.valueSchema(table)))
                .distinct()
                .toList());
    }

    /** Registers the structure if it is new. The empty one is zero. */
    public synchronized int id(Structure structure) {
        if (structure.equals(Structure.EMPTY)) {
            return 0;
        }
        String text = new String(Json.write(structure), UTF_8);
        store(List.of(text));
        return requireNonNull(ids.get(text));
    }

    public synchronized Structure structure(int id) {
        return id == 0 ? Structure.EMPTY : Json.read(text(id).getBytes(UTF_8), Structure.class);
    }

    /** Makes the next call read the topic again, which may have been lost. */
    synchronized void forget() {
        ids.clear();
        texts.clear();
        tables.clear();
        readUntil = 0;
    }

    private void store(List<String> wanted) {
        if (ids.keySet().containsAll(wanted)) {
            return;
        }
        readNew();
        List<byte[]> missing = wanted.stream()
                .filter(text -> !ids.containsKey(text))
                .map(text -> text.getBytes(UTF_8))
                .toList();
        if (!missing.isEmpty()) {
            cluster.append(cluster.names().schemas(), missing);
            readNew();
        }
    }

    public synchronized EventEncoder encoder(TableSchema table) {
        register(List.of(table));
        return new EventEncoder(
                table,
                requireNonNull(ids.get(AvroSchemas.keySchema(table))),
                requireNonNull(ids.get(AvroSchemas.valueSchema(table))));
    }

    /** The table that a value's schema id stands for. */
    public synchronized TableSchema table(int id) {
        return tables.computeIfAbsent(id, _ -> AvroSchemas.table(text(id)));
    }

    /** Empty if the id is unknown, or is that of a structure. */
    public synchronized Optional<String> avroSchema(int id) {
        if (!texts.containsKey(id)) {
            readNew();
        }
        return Optional.ofNullable(texts.get(id)).filter(text -> text.startsWith("{\"type\":\"record\""));
    }

    private String text(int id) {
        if (!texts.containsKey(id)) {
            readNew();
        }
        String text = texts.get(id);
        if (text == null) {
            throw new PipelineException("Schema " + id + " is missing from the topic "
                    + cluster.names().schemas() + ". Start once with --full-load.");
        }
        return text;
    }

    private void readNew() {
        long end = cluster.endOffset(cluster.names().schemas());
        if (end > readUntil) {
            try (RangeReader reader = new RangeReader(cluster, 1 << 20)) {
                reader.read(cluster.names().schemas(), TopicPosition.of(readUntil), TopicPosition.of(end), record -> {
                    String text = new String(record.value(), UTF_8);
                    int id = Math.toIntExact(record.offset() + 1);
                    texts.put(id, text);
                    ids.putIfAbsent(text, id);
                });
            }
            readUntil = end;
        }
    }
}
