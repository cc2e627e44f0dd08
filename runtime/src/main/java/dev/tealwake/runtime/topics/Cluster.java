package dev.tealwake.runtime.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The way to Kafka: clients, topics and their offsets. Safe to share between threads. */
public final class Cluster implements AutoCloseable {
    /** The largest encoded row that is published. A larger one is set aside. */
    public static final int MAX_ROW_BYTES = 64 << 20;

    /** How long events stay uncompacted. */
    public static final Duration HISTORY = Duration.ofDays(7);

    static final int MAX_RECORD_BYTES = MAX_ROW_BYTES + (1 << 20);
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final int BRIEF_MILLIS = 10_000;

    private final KafkaSettings settings;
    private final Map<String, Object> connection;
    private final Admin admin;
    private final TopicMaker topics;
    private final SchemaRegistry schemas = new SchemaRegistry(this);
    private final Reports reports = new Reports(this);

    public Cluster(KafkaSettings settings) {
        this.settings = settings;
        connection =
                new HashMap<>(Map.of("retry.backoff.ms", "10", "enable.metrics.push", "false", "metric.reporters", ""));
        connection.putAll(settings.properties());
        admin = Admin.create(connection);
        topics = new TopicMaker(admin, settings);
    }

    /** Connects, for a command that should say soon if Kafka is not there. */
    public static Cluster reach(KafkaSettings settings) {
        Cluster cluster = null;
        try {
            cluster = new Cluster(settings);
            cluster.countBrokers();
            return cluster;
        } catch (KafkaException e) {
            Optional.ofNullable(cluster).ifPresent(Cluster::close);
            throw new PipelineException(
                    "Cannot reach Kafka at " + settings + " (" + PipelineException.describe(e)
                            + "). Check that it is running, kafka.bootstrap_servers and kafka.properties",
                    e);
        }
    }

    public TopicNames names() {
        return settings.names();
    }

    /** Whether other processes may be running the same sources and sinks on it. */
    public boolean isShared() {
        return settings.shared();
    }

    /** What any client needs in order to connect. Holds secrets. */
    public Map<String, Object> clientProperties() {
        return Map.copyOf(connection);
    }

    /** A client property as the user set it, or else the fallback. */
    String property(String name, String fallback) {
        return settings.properties().getOrDefault(name, fallback);
    }

    /** Fails, without the usual patience, if no broker answers. Returns how many there are. */
    public int countBrokers() {
        return Tasks.await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(BRIEF_MILLIS))
                        .nodes())
                .size();
    }

    /** How many copies a new topic gets. */
    public int replicationFactor() {
        return topics.replicationFactor();
    }

    public SchemaRegistry schemas() {
        return schemas;
    }

    public Reports reports() {
        return reports;
    }

    public void createTableTopics(Collection<String> names, int partitions) {
        topics.createForTables(names, partitions);
    }

    /** Creates the topics that the sources need besides those of their tables. */
    public void createSourceTopics(Collection<String> sources) {
        List<String> names = new ArrayList<>(List.of(names().schemas(), names().reports()));
        for (String source : sources) {
            names.add(names().checkpoints(source));
            names.add(names().requests(source));
        }
        topics.createForState(names);
    }

    /** Drops what is known of topics and schemas, since a failure may mean that Kafka lost them. */
    public void forgetTopics() {
        topics.forget();
        schemas.forget();
    }

    /** How many each topic has. */
    public Map<String, Integer> partitions(Collection<String> names) {
        return topics.partitions(names);
    }

    /** By topic, counting records of open transactions. */
    public Map<String, TopicPosition> positions(Collection<String> names, OffsetSpec which) {
        Map<String, TopicPosition> positions = new HashMap<>();
        topics.offsets(names, which)
                .forEach((partition, offset) -> positions.put(
                        partition.topic(),
                        positions
                                .getOrDefault(partition.topic(), TopicPosition.START)
                                .with(partition.partition(), offset)));
        return positions;
    }

    /** Where the records begin that were published at a time, in epoch milliseconds, or later. */
    public TopicPosition positionAt(String topic, long time) {
        TopicPosition position =
                requireNonNull(positions(List.of(topic), OffsetSpec.latest()).get(topic));
        for (var found :
                topics.offsets(List.of(topic), OffsetSpec.forTimestamp(time)).entrySet()) {
            position = found.getValue() < 0
                    ? position
                    : position.with(found.getKey().partition(), found.getValue());
        }
        return position;
    }

    /** Where readers of committed records end, in each topic's first partition. */
    Map<String, Long> committedEnds(Collection<String> names) {
        return Tasks.await(admin.listOffsets(
                                names.stream().collect(toMap(TopicNames::partition, name -> OffsetSpec.latest())),
                                new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(BRIEF_MILLIS))
                        .all())
                .entrySet()
                .stream()
                .collect(toMap(
                        found -> found.getKey().topic(),
                        found -> found.getValue().offset()));
    }

    /** Of a topic's first partition. */
    public long endOffset(String topic) {
        TopicPartition partition = TopicNames.partition(topic);
        return Tasks.await(admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                        .partitionResult(partition))
                .offset();
    }

    public Map<TopicPartition, OffsetAndMetadata> groupOffsets(String group) {
        return Tasks.await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    }

    /** Leaves a request for the source or its sinks, to be served now or at their next start. */
    public void send(String source, Request request) {
        createSourceTopics(List.of(source));
        append(names().requests(source), List.of(Json.write(request)));
    }

    /** Writes each record under a key of its own, so that compaction keeps it. */
    void append(String topic, List<byte[]> values) {
        try (KafkaProducer<byte[], byte[]> producer = producer(Map.of())) {
            List<Future<RecordMetadata>> sent = values.stream()
                    .map(value -> producer.send(new ProducerRecord<>(
                            topic, UUID.randomUUID().toString().getBytes(UTF_8), value)))
                    .toList();
            sent.forEach(Tasks::await);
        }
    }

    KafkaProducer<byte[], byte[]> producer(Map<String, Object> own) {
        Map<String, Object> all = new HashMap<>(connection);
        all.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, MAX_RECORD_BYTES);
        all.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        all.putAll(own);
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** A consumer that sees committed records only, commits nothing by itself, and never skips silently. */
    public KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> own) {
        Map<String, Object> all = new HashMap<>(connection);
        all.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        all.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        all.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        all.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        all.putAll(own);
        return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public void close() {
        reports.close();
        admin.close(Duration.ZERO);
    }

    Admin admin() {
        return admin;
    }
}
