package dev.tealwake.runtime.topics;

import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Keeps hold of a source's newest checkpoint. For one thread. */
public final class CheckpointReader implements AutoCloseable {
    private final TopicTail tail;
    private @Nullable ConsumerRecord<byte[], byte[]> unparsed;
    private Checkpoint newest = Checkpoint.EMPTY;

    /** Starts at the newest checkpoint, without reading the topic's history. */
    public CheckpointReader(Cluster cluster, String source) {
        String topic = cluster.names().checkpoints(source);
        long end = cluster.endOffset(topic);
        for (long lookBack = 16; ; lookBack *= 16) {
            TopicTail candidate = new TopicTail(cluster, topic, Math.max(0, end - lookBack));
            boolean found = false;
            try {
                candidate.catchUp(record -> unparsed = record);
                found = unparsed != null || lookBack >= end;
            } finally {
                if (!found) {
                    candidate.close();
                }
            }
            if (found) {
                tail = candidate;
                return;
            }
        }
    }

    /** Waits at most this long for a newer checkpoint, and skips any between. */
    public void poll(Duration wait) {
        for (var records = tail.poll(wait); !records.isEmpty(); records = tail.poll(Duration.ZERO)) {
            unparsed = records.getLast();
        }
    }

    /**
     * Goes to the newest checkpoint without waiting for one, and returns whether it moved. After long work a {@link
     * #poll} would give what the consumer fetched before that work.
     */
    public boolean skipToNewest() {
        long before = tail.position();
        tail.catchUpWithCommits(record -> unparsed = record);
        return tail.position() > before;
    }

    /** Reads every checkpoint that was committed before this call. */
    public void catchUp() {
        tail.catchUp(record -> unparsed = record);
    }

    /** {@link Checkpoint#EMPTY} if the source has never written one. */
    public Checkpoint newest() {
        if (unparsed != null) {
            newest = Checkpoint.read(unparsed.value(), unparsed.topic());
            unparsed = null;
        }
        return newest;
    }

    public long position() {
        return tail.position();
    }

    @Override
    public void close() {
        tail.close();
    }
}
