package dev.tealwake.runtime.sink;

import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.topics.Generation;
import dev.tealwake.runtime.topics.RangeReader;
import dev.tealwake.runtime.topics.TopicPosition;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.Events;
import dev.tealwake.schemas.TableSchema;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Feeds one generation of one table from its topic into a batch, in pieces of bounded size. */
final class TableFeed {
    private final SinkContext context;
    private final Batch batch;
    private final String topic;
    private final TableSchema schema;
    private final long generation;
    private final EventBatch rows = new EventBatch();
    private final EventBatch notes = new EventBatch();
    private final boolean replacing;
    private boolean appending;
    private TopicPosition position;

    /** Starts at {@code from}, and replaces the table if that is before the generation starts. */
    TableFeed(
            SinkContext context,
            Batch batch,
            String topic,
            TableSchema schema,
            Generation generation,
            TopicPosition from) {
        this.context = context;
        this.batch = batch;
        this.topic = topic;
        this.schema = schema;
        this.generation = generation.id();
        replacing = from.isBefore(generation.start());
        position = replacing ? generation.start() : from;
        if (replacing) {
            batch.replace(schema);
        }
    }

    /** Reads on to {@code until}. Some of what it reads waits for {@link #pause}. */
    void advance(RangeReader reader, Generation current, TopicPosition until) {
        if (replacing) {
            read(reader, current, until.min(current.distinctUntil()), true);
        }
        read(reader, current, until, false);
    }

    private void flush() {
        context.stop().cancelIfRaised();
        if (rows.size() > 0 && appending) {
            batch.append(schema, rows);
        } else if (rows.size() > 0) {
            batch.merge(schema, rows);
        }
        if (notes.size() > 0) {
            batch.note(schema, notes);
        }
        rows.clear();
        notes.clear();
    }

    /** Flushes, and lets go of the buffers, since a batch may have many tables. */
    void pause() {
        flush();
        rows.release();
        notes.release();
    }

    String targetName() {
        return schema.name();
    }

    long generation() {
        return generation;
    }

    boolean isReplacing() {
        return replacing;
    }

    /** Anything else than a note would be misread, and means that someone else wrote to the topic. */
    private EventBatch notesFor(ConsumerRecord<byte[], byte[]> record) {
        if (!context.cluster().schemas().table(Events.schemaId(record.value())).equals(TableSchema.SET_ASIDE)) {
            throw new TableException("Offset " + record.offset() + " of " + topic
                    + " is not of the table's schema. Start once with --full-load");
        }
        return notes;
    }

    private void read(RangeReader reader, Generation current, TopicPosition until, boolean distinct) {
        if (!position.isBefore(until)) {
            return;
        }
        if (appending != distinct) {
            flush();
            appending = distinct;
        }
        reader.read(topic, position, until, record -> {
            byte[] value = record.value();
            // A tombstone clears a key of an earlier generation, which the replaced table does not have.
            if (value != null) {
                (Events.schemaId(value) == current.schemaId() ? rows : notesFor(record))
                        .add(value, record.partition(), record.offset());

                if (rows.sizeInBytes() + notes.sizeInBytes() >= context.memoryBudget()) {
                    flush();
                }
            }
        });
        position = until;
    }
}
