package dev.tealwake.runtime.topics;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.PipelineException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads the committed records between two positions of any topic. For one thread. */
public final class RangeReader implements AutoCloseable {
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Set<TopicPartition> assigned = new HashSet<>();
    private Set<TopicPartition> selected = Set.of();

    /** Holds about {@code memoryBudget} bytes of records at a time. */
    public RangeReader(Cluster cluster, int memoryBudget) {
        consumer = cluster.consumer(Map.of(
                // The range is known to exist, and a fetch left waiting would hold up the next topic.
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 1,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, memoryBudget / 8,
                ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1,
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 200));
    }

    /** Reads one partition after the other, so only the events of each key are in order. */
    public void read(
            String topic, TopicPosition from, TopicPosition until, Consumer<ConsumerRecord<byte[], byte[]>> each) {
        for (int partition = 0; partition < until.offsets().size(); partition++) {
            read(new TopicPartition(topic, partition), from.at(partition), until.at(partition), each);
        }
    }

    private void read(TopicPartition partition, long from, long until, Consumer<ConsumerRecord<byte[], byte[]>> each) {
        if (from >= until) {
            return;
        }
        select(partition);
        consumer.seek(partition, from);
        Deadline giveUp = Deadline.after(Cluster.PATIENCE);
        for (long position = from; position < until; ) {
            for (ConsumerRecord<byte[], byte[]> record :
                    consumer.poll(Duration.ofMillis(20)).records(partition)) {
                if (record.offset() < until) {
                    each.accept(record);
                }
            }
            if (consumer.position(partition) > position) {
                position = consumer.position(partition);
                giveUp = Deadline.after(Cluster.PATIENCE);
            } else if (giveUp.hasPassed()) {
                throw new PipelineException("Kafka did not deliver offset " + position + " of " + partition
                        + ". Check that it is running.");
            }
        }
    }

    /** Spares a reader of many topics a request for the metadata of all at each new one. */
    public void expect(Collection<TopicPartition> partitions) {
        List<TopicPartition> added = partitions.stream().filter(assigned::add).toList();
        if (!added.isEmpty()) {
            consumer.assign(assigned);
            consumer.pause(added);
            // Even a paused partition needs a position.
            added.forEach(partition -> consumer.seek(partition, 0));
        }
    }

    /** The other partitions stay assigned, but paused. */
    private void select(TopicPartition partition) {
        expect(Set.of(partition));
        consumer.pause(selected);
        selected = Set.of(partition);
        consumer.resume(selected);
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
