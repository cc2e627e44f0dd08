package dev.tealwake.runtime.topics;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Follows the end of one small topic. For one thread. */
final class TopicTail implements AutoCloseable {
    /** A writer that died inside a transaction blocks the topic until it restarts, which is not worth waiting for. */
    private static final Duration OPEN_TRANSACTION_WAIT = Duration.ofSeconds(10);

    private final Cluster cluster;
    private final TopicPartition partition;
    private final KafkaConsumer<byte[], byte[]> consumer;

    TopicTail(Cluster cluster, String topic, long from) {
        this.cluster = cluster;
        partition = TopicNames.partition(topic);
        consumer = cluster.consumer(Map.of(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 5000));
        consumer.assign(Set.of(partition));
        consumer.seek(partition, from);
    }

    List<ConsumerRecord<byte[], byte[]>> poll(Duration wait) {
        return consumer.poll(wait).records(partition);
    }

    /** Reads all that was written before this call. */
    void catchUp(Consumer<ConsumerRecord<byte[], byte[]>> each) {
        readUntil(cluster.endOffset(partition.topic()), each);
    }

    /** Reads all that was committed before this call, without waiting for an open transaction. */
    void catchUpWithCommits(Consumer<ConsumerRecord<byte[], byte[]>> each) {
        readUntil(
                requireNonNull(cluster.committedEnds(Set.of(partition.topic())).get(partition.topic())), each);
    }

    private void readUntil(long end, Consumer<ConsumerRecord<byte[], byte[]>> each) {
        Deadline giveUp = Deadline.after(OPEN_TRANSACTION_WAIT);
        while (consumer.position(partition) < end && !giveUp.hasPassed()) {
            poll(Duration.ofMillis(20)).forEach(each);
        }
    }

    long position() {
        return consumer.position(partition);
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
