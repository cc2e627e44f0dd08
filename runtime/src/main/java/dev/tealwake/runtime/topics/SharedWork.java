package dev.tealwake.runtime.topics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.Signal;
import dev.tealwake.runtime.Tasks;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One member of a consumer group that shares out sources by their checkpoint partitions. For each that it is given,
 * it runs a job on a thread of its own. The consumer reads nothing itself.
 *
 * <p>The group only spares instances from getting in each other's way. What keeps a stale one from doing harm is the
 * fencing in Kafka and in the targets.
 */
public final class SharedWork implements ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(SharedWork.class);

    private static final Duration BETWEEN_COMMITS = Duration.ofSeconds(1);

    public interface Job {
        /** Works on the source until a signal says to end, and returns what is wrong then. */
        List<String> run(String source, Signal finish, Signal stop);
    }

    private record Worker(Signal finish, Signal stop, Future<List<String>> problems) {}

    private final String label;
    private final Map<String, String> sourcesByTopic;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Worker> workers = new HashMap<>();
    private final Map<TopicPartition, OffsetAndMetadata> reached = new ConcurrentHashMap<>();
    private final Map<TopicPartition, OffsetAndMetadata> committed = new HashMap<>();
    private @Nullable Job job;
    private Set<String> elsewhere = Set.of();
    private Deadline nextCommit = Deadline.now();
    private boolean joined;

    /**
     * Prepares to join.
     *
     * @param instance the same after a restart, which then takes over at once instead of waiting for a time-out
     */
    public SharedWork(Cluster cluster, String label, String group, String instance, List<String> sources) {
        this.label = label;
        sourcesByTopic = sources.stream().collect(toMap(cluster.names()::checkpoints, source -> source));
        consumer = cluster.consumer(Map.of(
                ConsumerConfig.GROUP_ID_CONFIG,
                group,
                ConsumerConfig.GROUP_INSTANCE_ID_CONFIG,
                instance,
                ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG,
                15_000,
                // Also how often its heartbeat thread wakes.
                ConsumerConfig.RETRY_BACKOFF_MS_CONFIG,
                cluster.property(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, "50"),
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "latest",
                ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                CooperativeStickyAssignor.class.getName()));
    }

    /** Runs until every job has finished or is stopped, and returns what is wrong then. */
    public List<String> run(Job work, Signal finish, Signal stop) {
        job = work;
        try {
            consumer.subscribe(sourcesByTopic.keySet(), this);
            while (!stop.isRaised() && !hasFinished(finish)) {
                try {
                    consumer.poll(Duration.ofMillis(joined && !finish.isRaised() ? 100 : 10));
                    if (nextCommit.hasPassed()) {
                        commitReached();
                        nextCommit = Deadline.after(BETWEEN_COMMITS);
                    }
                } catch (KafkaException e) {
                    LOG.warn("{}: {}", label, PipelineException.describe(e));
                    stop.await(Duration.ofSeconds(1));
                }
            }
            return end(List.copyOf(workers.keySet()));
        } finally {
            // Leaving empties the group, which Kafka's tools require before they reset its offsets.
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(5))
                    .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
        }
    }

    /** A problem for each source that was another instance's at the end, for a run that was to catch up with all. */
    public List<String> leftToOthers() {
        return elsewhere.stream()
                .map(source ->
                        label + ": another instance is running " + source + ". Stop that one, or leave the work to it")
                .toList();
    }

    /** Has these offsets committed to the group. Any thread may call it. */
    public void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        reached.putAll(offsets);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        for (TopicPartition partition : partitions) {
            String source = sourcesByTopic.get(partition.topic());
            // After a restart with fewer sources, the group may still hand out the old ones for a moment.
            if (source != null) {
                workers.computeIfAbsent(partition, _ -> start(source));
            }
        }
        Set<String> others = new TreeSet<>(sourcesByTopic.values());
        workers.keySet().forEach(partition -> others.remove(sourcesByTopic.get(partition.topic())));
        if (!others.equals(elsewhere)) {
            LOG.info(
                    "{}: {}", label, others.isEmpty() ? "taking over" : "standing by for " + String.join(", ", others));
        }
        elsewhere = others;
        joined = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        end(partitions);
    }

    private Worker start(String source) {
        Signal finish = new Signal();
        Signal stop = new Signal();
        return new Worker(
                finish,
                stop,
                Tasks.start(label + "-" + source, () -> requireNonNull(job).run(source, finish, stop)));
    }

    private boolean hasFinished(Signal finish) {
        if (finish.isRaised()) {
            workers.values().forEach(worker -> worker.finish().raise());
        }
        return joined
                && finish.isRaised()
                && workers.values().stream()
                        .allMatch(worker -> worker.problems().isDone());
    }

    private List<String> end(Collection<TopicPartition> partitions) {
        List<Worker> ending = partitions.stream()
                .map(workers::remove)
                .filter(Objects::nonNull)
                .toList();
        for (Worker worker : ending) {
            worker.stop().raise();
            worker.finish().raise();
        }
        List<String> problems = ending.stream()
                .flatMap(worker -> Tasks.await(worker.problems()).stream())
                .toList();
        try {
            commitReached();
        } catch (KafkaException e) {
            LOG.debug("Group offsets are only informative, and these were not stored", e);
        }
        reached.clear();
        return problems;
    }

    private void commitReached() {
        Map<TopicPartition, OffsetAndMetadata> news = new HashMap<>(reached);
        news.entrySet().removeAll(committed.entrySet());
        if (!news.isEmpty()) {
            consumer.commitSync(news, Duration.ofSeconds(5));
            committed.putAll(news);
        }
    }
}
