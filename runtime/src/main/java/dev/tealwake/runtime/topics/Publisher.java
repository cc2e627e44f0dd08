package dev.tealwake.runtime.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A source's one writer. Events go into an open Kafka transaction, which {@link #commit} ends with a checkpoint.
 * Making a publisher shuts out any earlier one for the source and aborts what that left open. Callers must keep
 * sends and commits from overlapping.
 */
public final class Publisher implements AutoCloseable {
    static final String CHECKPOINT_KEY = "checkpoint";

    /** The most that brokers allow by default. One source transaction must be published within it. */
    private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

    private final String checkpointTopic;
    private final Producer<byte[], byte[]> producer;
    private final int bytesPerWindow;
    private long bytesInWindow;
    private @Nullable Future<RecordMetadata> endOfLastWindow;
    private boolean uncommitted;

    /** Blocks senders while more than {@code memoryBudget} bytes await Kafka's acknowledgement. */
    public Publisher(Cluster cluster, String source, int memoryBudget) {
        this(connect(cluster, source, memoryBudget), cluster.names().checkpoints(source), memoryBudget);
    }

    Publisher(Producer<byte[], byte[]> producer, String checkpointTopic, int memoryBudget) {
        this.producer = producer;
        this.checkpointTopic = checkpointTopic;
        bytesPerWindow = memoryBudget / 2;
        try {
            producer.initTransactions();
            producer.beginTransaction();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Producer<byte[], byte[]> connect(Cluster cluster, String source, int memoryBudget) {
        return cluster.producer(Map.of(
                ProducerConfig.TRANSACTIONAL_ID_CONFIG,
                cluster.names().checkpoints(source),
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                (int) TRANSACTION_TIMEOUT.toMillis(),
                ProducerConfig.BATCH_SIZE_CONFIG,
                memoryBudget / 32,
                // With more in flight, the client spins while one of them is retried.
                ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION,
                1,
                ProducerConfig.LINGER_MS_CONFIG,
                50,
                ProducerConfig.SEND_BUFFER_CONFIG,
                -1,
                ProducerConfig.BUFFER_MEMORY_CONFIG,
                Cluster.MAX_RECORD_BYTES + memoryBudget));
    }

    /** The way into one topic, whose last record ends at {@code end}. */
    public Output output(String topic, int partitions, TopicPosition end) {
        return new Output(topic, partitions, end);
    }

    public boolean hasUncommittedEvents() {
        return uncommitted;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if any send did.
    public void commit(Checkpoint checkpoint) {
        producer.send(new ProducerRecord<>(checkpointTopic, 0, CHECKPOINT_KEY.getBytes(UTF_8), Json.write(checkpoint)));
        // The commit's own flush has a race: the client's sender looks for unsent records before it looks for a commit,
        // and so can end the transaction without the last one.
        producer.flush();
        producer.commitTransaction();
        producer.beginTransaction();
        uncommitted = false;
    }

    /** Discards the events since the last commit. Outputs are of no use afterwards. */
    public void abort() {
        producer.abortTransaction();
        producer.beginTransaction();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    /** Sends to one table's topic, and knows how far it got. */
    public final class Output implements EventOutput {
        private final String topic;
        private final List<@Nullable Future<RecordMetadata>> lastSent;
        private TopicPosition end;

        private Output(String topic, int partitions, TopicPosition end) {
            this.topic = topic;
            this.end = end;
            lastSent = new ArrayList<>(Collections.nCopies(partitions, null));
        }

        @Override
        public void send(byte[] key, byte @Nullable [] value) {
            // As Kafka's own partitioner does, but over a number of partitions that never changes.
            int partition = partitions() == 1 ? 0 : Utils.toPositive(Utils.murmur2(key)) % partitions();
            Future<RecordMetadata> last = producer.send(new ProducerRecord<>(topic, partition, key, value));
            lastSent.set(partition, last);
            uncommitted = true;
            bytesInWindow += key.length + (value == null ? 0 : value.length);
            if (bytesInWindow > bytesPerWindow) {
                if (endOfLastWindow != null) {
                    Tasks.await(endOfLastWindow);
                }
                endOfLastWindow = last;
                bytesInWindow = 0;
            }
        }

        /** The position after the last record sent. Waits for Kafka to assign it. */
        public TopicPosition end() {
            for (int partition = 0; partition < partitions(); partition++) {
                Future<RecordMetadata> last = lastSent.get(partition);
                if (last != null) {
                    if (!last.isDone()) {
                        producer.flush();
                    }
                    long offset = Tasks.await(last).offset();
                    if (offset < end.at(partition)) {
                        throw new PipelineException(
                                "The topic " + topic + " lost records. Its table will be published again.");
                    }
                    end = end.with(partition, offset + 1);
                    lastSent.set(partition, null);
                }
            }
            return end;
        }

        public int partitions() {
            return lastSent.size();
        }

        public String topic() {
            return topic;
        }
    }
}
