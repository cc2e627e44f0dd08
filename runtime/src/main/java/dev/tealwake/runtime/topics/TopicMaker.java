package dev.tealwake.runtime.topics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.Tasks;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates topics with the settings that the promises rest on, and knows their partitions. Safe to share between threads. */
final class TopicMaker {
    private static final int SAFE_COPIES = 3;

    private static final Map<String, String> TABLE_TOPIC = Map.of(
            TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG, String.valueOf(Cluster.HISTORY.toMillis()),
            TopicConfig.DELETE_RETENTION_MS_CONFIG,
                    String.valueOf(Duration.ofDays(36_500).toMillis()),
            TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(Cluster.MAX_RECORD_BYTES));

    private static final Map<String, String> STATE_TOPIC = Map.of(
            // The lag keeps a committed checkpoint until it is long past being the newest.
            TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
                    String.valueOf(Duration.ofHours(1).toMillis()),
            TopicConfig.SEGMENT_BYTES_CONFIG, String.valueOf(16 << 20),
            TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(8 << 20));

    private final Admin admin;
    private final KafkaSettings settings;
    private final Set<String> created = ConcurrentHashMap.newKeySet();

    TopicMaker(Admin admin, KafkaSettings settings) {
        this.admin = admin;
        this.settings = settings;
    }

    void createForTables(Collection<String> topics, int partitions) {
        create(topics, partitions, TABLE_TOPIC);
    }

    void createForState(Collection<String> topics) {
        create(topics, 1, STATE_TOPIC);
    }

    void forget() {
        created.clear();
    }

    /** Three, or one for each broker. A broker that is down is not listed, so the first topic's number counts too. */
    int replicationFactor() {
        if (settings.replicationFactor() > 0) {
            return settings.replicationFactor();
        }
        int copies = Math.min(
                SAFE_COPIES, Tasks.await(admin.describeCluster().nodes()).size());
        try {
            String first = settings.names().schemas();
            return Math.max(
                    copies,
                    requireNonNull(Tasks.await(
                                            admin.describeTopics(List.of(first)).allTopicNames())
                                    .get(first))
                            .partitions()
                            .get(0)
                            .replicas()
                            .size());
        } catch (UnknownTopicOrPartitionException e) {
            return copies;
        }
    }

    Map<String, Integer> partitions(Collection<String> topics) {
        return Tasks.await(admin.describeTopics(topics).allTopicNames()).entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        topic -> topic.getValue().partitions().size()));
    }

    private Set<TopicPartition> allPartitions(Collection<String> topics) {
        Set<TopicPartition> all = new HashSet<>();
        partitions(topics)
                .forEach((topic, count) ->
                        IntStream.range(0, count).forEach(partition -> all.add(new TopicPartition(topic, partition))));
        return all;
    }

    Map<TopicPartition, Long> offsets(Collection<String> topics, OffsetSpec which) {
        return Tasks.await(admin.listOffsets(allPartitions(topics).stream()
                                .collect(toMap(partition -> partition, partition -> which)))
                        .all())
                .entrySet()
                .stream()
                .collect(toMap(Map.Entry::getKey, found -> found.getValue().offset()));
    }

    private void create(Collection<String> topics, int partitions, Map<String, String> own) {
        List<String> unknown =
                topics.stream().filter(topic -> !created.contains(topic)).toList();
        if (unknown.isEmpty()) {
            return;
        }
        int copies = replicationFactor();
        Map<String, String> all = new HashMap<>(own);
        all.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
        // Writes go on while one broker is down, and with three copies none rests on a single disk.
        all.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, copies >= SAFE_COPIES ? "2" : "1");
        admin.createTopics(unknown.stream()
                        .map(topic -> new NewTopic(topic, partitions, (short) copies).configs(all))
                        .toList())
                .values()
                .forEach((topic, made) -> {
                    try {
                        Tasks.await(made);
                    } catch (TopicExistsException e) {
                        // An earlier run or another process made it.
                    }
                });
        awaitServed(unknown);
        created.addAll(unknown);
    }

    /** The controller confirms a new topic before the brokers have heard of it. */
    private void awaitServed(List<String> topics) {
        for (Deadline giveUp = Deadline.after(Cluster.PATIENCE);
                ;
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos())) {
            try {
                offsets(topics, OffsetSpec.latest());
                return;
            } catch (UnknownTopicOrPartitionException e) {
                if (giveUp.hasPassed()) {
                    throw e;
                }
            }
        }
    }
}
