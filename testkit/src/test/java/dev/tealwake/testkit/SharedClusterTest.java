package dev.tealwake.testkit;

import static dev.tealwake.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.tealwake.runtime.Signal;
import dev.tealwake.runtime.pipeline.Pipeline;
import dev.tealwake.runtime.pipeline.RunOptions;
import dev.tealwake.runtime.topics.Cluster;
import dev.tealwake.runtime.topics.KafkaSettings;
import dev.tealwake.runtime.topics.SharedWork;
import dev.tealwake.runtime.topics.TopicNames;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** What a source does where other processes may be running it too. */
class SharedClusterTest {
    private static final List<Column> ITEM = List.of(new Column("id", Kind.INTEGER), new Column("name", Kind.VARCHAR));

    @TempDir
    Path folder;

    private final MemorySource source = new MemorySource();
    private final MemorySink sink = new MemorySink();
    private final Cluster cluster = new Cluster(
            new KafkaSettings(TestKafka.clientProperties(), new TopicNames(TestKafka.uniqueName("shared")), 0, true));
    private TestPipeline pipeline;

    @BeforeEach
    void createPipeline() {
        pipeline = new TestPipeline(folder, source, sink);
        source.create("item", ITEM);
        source.put("item", 1, "one");
    }

    @AfterEach
    void disconnect() {
        cluster.close();
    }

    private Pipeline start(String instance, boolean once, String... only) {
        return Pipeline.start(
                pipeline.settings().only(List.of(only)), cluster, new RunOptions(once, false, instance, folder));
    }

    @Test
    void theGroupsConsumerTakesTheUsersBackOff() {
        Map<String, String> properties = new HashMap<>(TestKafka.clientProperties());
        properties.put("retry.backoff.ms", "77");
        // Only its log tells what a consumer was given.
        Logger log = (Logger) LoggerFactory.getLogger(AbstractConfig.class);
        ListAppender<ILoggingEvent> configs = new ListAppender<>();
        configs.start();
        log.addAppender(configs);
        log.setAdditive(false);
        log.setLevel(Level.INFO);
        try (Cluster tuned = new Cluster(new KafkaSettings(properties, cluster.names(), 0, true))) {
            Signal stop = new Signal();
            stop.raise();
            new SharedWork(tuned, "test", "group", "instance", List.of("acme"))
                    .run((name, finish, ownStop) -> List.of(), stop, stop);
        } finally {
            log.setLevel(null);
            log.setAdditive(true);
            log.detachAppender(configs);
        }
        assertThat(configs.list)
                .map(ILoggingEvent::getFormattedMessage)
                .anyMatch(config -> config.contains("group.id = group") && config.contains("retry.backoff.ms = 77"));
    }

    @Test
    void aSecondInstanceStandsByAndDoesNotClaimToHaveCaughtUp() {
        Pipeline first = start("first", false);
        eventually(() -> assertThat(sink.state().lines("item")).containsExactly("1|one"));
        assertThat(start("second", true, pipeline.source()).await())
                .singleElement()
                .asString()
                .contains("another instance is running " + pipeline.source());

        Pipeline standby = start("second", false);
        first.stop();
        first.await();
        source.put("item", 2, "two");
        eventually(() -> assertThat(sink.state().lines("item")).containsExactly("1|one", "2|two"));
        standby.stop();
        standby.await();
    }

    @Test
    void aHangingTransactionIsEndedAndTheTablesArePublishedAgain() throws Exception {
        assertThat(start("only", true).await()).isEmpty();
        long generation = sink.state().progress().get("item").generation();
        Map<String, Object> properties = new HashMap<>(cluster.clientProperties());
        properties.put("transactional.id", "lost");
        KafkaProducer<byte[], byte[]> lost =
                new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
        lost.initTransactions();
        lost.beginTransaction();
        lost.send(new ProducerRecord<>(
                        cluster.names().table(pipeline.source(), "item"), new byte[] {1}, new byte[] {2}))
                .get();
        source.put("item", 2, "two");

        assertThat(start("only", true).await()).isEmpty();
        assertThat(sink.state().lines("item")).containsExactly("1|one", "2|two");
        assertThat(sink.state().progress().get("item").generation()).isNotEqualTo(generation);
        lost.close(Duration.ZERO);
    }
}
