package dev.tealwake.mariadb;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.Signal;
import dev.tealwake.runtime.topics.LogPosition;
import io.debezium.config.Configuration;
import io.debezium.connector.binlog.BinlogConnectorConfig;
import io.debezium.connector.mariadb.MariaDbConnector;
import io.debezium.connector.mariadb.MariaDbConnectorConfig;
import io.debezium.connector.mariadb.MariaDbDatabaseSchema;
import io.debezium.connector.mariadb.MariaDbOffsetContext;
import io.debezium.connector.mariadb.MariaDbPartition;
import io.debezium.connector.mariadb.MariaDbStreamingChangeEventSource;
import io.debezium.connector.mariadb.MariaDbTaskContext;
import io.debezium.connector.mariadb.jdbc.MariaDbValueConverters;
import io.debezium.connector.mariadb.metrics.MariaDbStreamingChangeEventSourceMetrics;
import io.debezium.pipeline.ErrorHandler;
import io.debezium.pipeline.source.spi.ChangeEventSource.ChangeEventSourceContext;
import io.debezium.relational.ddl.DdlParser;
import io.debezium.schema.SchemaNameAdjuster;
import io.debezium.util.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Debezium's streaming source for MariaDB, embedded without Kafka Connect. It reads MySQL's binlog too.
 *
 * <p>Events are taken over before Debezium makes Connect records of them, because that step drops statements that
 * change rows, ignores rollbacks, loses zero dates, and stops at DDL that it cannot parse. Hence the parts of Debezium
 * that serve only that step are left out.
 */
@SuppressWarnings("NullAway") // Debezium is not annotated, and is given null for those parts.
final class DebeziumReader extends MariaDbStreamingChangeEventSource {
    private static @Nullable MariaDbStreamingChangeEventSourceMetrics unreadMetrics;

    private final Consumer<Event> events;

    private DebeziumReader(
            MariaDbConnectorConfig config,
            DebeziumConnection connection,
            ErrorHandler errors,
            MariaDbTaskContext task,
            MariaDbDatabaseSchema schema,
            BinaryLogClient client,
            Consumer<Event> events) {
        super(config, connection, null, errors, Clock.system(), task, schema, metrics(task), null, client);
        this.events = events;
    }

    /** All readers share one, since each starts a thread that wakes ten times a second and never ends. */
    private static synchronized MariaDbStreamingChangeEventSourceMetrics metrics(MariaDbTaskContext task) {
        if (unreadMetrics == null) {
            unreadMetrics = new MariaDbStreamingChangeEventSourceMetrics(
                    task, null, null, List::of, new BinaryLogClient("", ""));
        }
        return unreadMetrics;
    }

    /** Passes on events, and any failure, from Debezium's thread. Returns after the stop signal. */
    static void stream(
            Login login,
            String tlsVersion,
            LogPosition from,
            Consumer<Event> events,
            Consumer<Throwable> failures,
            Signal stop)
            throws InterruptedException {
        Configuration settings = DebeziumConnection.settings(login, tlsVersion);
        MariaDbConnectorConfig config = new MariaDbConnectorConfig(settings);
        MariaDbTaskContext task = new MariaDbTaskContext(settings, config);
        ErrorHandler errors = new ErrorHandler(MariaDbConnector.class, config, null, null) {
            @Override
            public void setProducerThrowable(Throwable failure) {
                failures.accept(failure);
            }
        };
        BinaryLogClient client = new TrimmingClient(login);
        client.registerLifecycleListener(new BinaryLogClient.AbstractLifecycleListener() {
            @Override
            public void onDisconnect(BinaryLogClient unused) {
                failures.accept(new PipelineException("the server closed it"));
            }

            @Override
            public void onCommunicationFailure(BinaryLogClient unused, Exception failure) {
                failures.accept(failure);
            }
        });
        MariaDbOffsetContext offset = MariaDbOffsetContext.initial(config);
        offset.setBinlogStartPoint(BinlogPositions.file(from), from.offset());
        try (MariaDbDatabaseSchema schema = new NoSchema(config, task)) {
            DebeziumReader reader = new DebeziumReader(
                    config, new DebeziumConnection(settings, config, tlsVersion), errors, task, schema, client, events);
            reader.init(offset);
            reader.execute(
                    new UntilStopped(stop), new MariaDbPartition(config.getLogicalName(), login.database()), offset);
        }
    }

    @Override
    protected EventDeserializer createEventDeserializer() {
        return new RawEvents();
    }

    @Override
    protected void handleEvent(
            MariaDbPartition partition, MariaDbOffsetContext offset, ChangeEventSourceContext context, Event event) {
        events.accept(event);
    }

    /** Definitions come from the {@link Catalog}, so there is no DDL to parse and no history to keep. */
    private static final class NoSchema extends MariaDbDatabaseSchema {
        NoSchema(MariaDbConnectorConfig config, MariaDbTaskContext task) {
            super(config, null, null, SchemaNameAdjuster.NO_OP, false, null, task);
        }

        @Override
        protected DdlParser createDdlParser(BinlogConnectorConfig config, MariaDbValueConverters converters) {
            return null;
        }
    }

    private record UntilStopped(Signal stop) implements ChangeEventSourceContext {
        @Override
        public boolean isRunning() {
            return !stop.isRaised();
        }

        @Override
        public boolean isPaused() {
            // Debezium asks this ten times a second, from a thread that only waits for the end.
            stop.await(Duration.ofMinutes(1));
            return false;
        }

        @Override
        public void resumeStreaming() {}

        @Override
        public void waitSnapshotCompletion() {}

        @Override
        public void streamingPaused() {}

        @Override
        public void waitStreamingPaused() {}
    }
}
