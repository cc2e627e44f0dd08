package dev.tealwake.bench.baseline;

import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Debezium's embedded engine, which counts the changes in a binlog and neither serialises nor stores them. */
public final class DiscardingEngine implements DebeziumEngine.ChangeConsumer<RecordChangeEvent<SourceRecord>> {
    private final CompletableFuture<Map<String, Integer>> done = new CompletableFuture<>();
    private final Map<String, Integer> operations = new HashMap<>();
    private final int expected;
    private int seen;

    private DiscardingEngine(int expected) {
        this.expected = expected;
    }

    /** Takes the settings file and the number of changes. Without a number, it only stores the position and the schema. */
    public static void main(String[] arguments) throws IOException {
        int expected = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 0;
        DiscardingEngine counter = new DiscardingEngine(expected);
        DebeziumEngine<?> engine = DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
                .using(settings(Path.of(arguments[0]), expected))
                .using((success, message, error) ->
                        counter.done.completeExceptionally(new IllegalStateException(message, error)))
                .notifying(counter)
                .build();
        Thread thread = new Thread(engine);
        thread.setDaemon(true);
        thread.start();
        int exitCode = 1;
        try {
            Map<String, Integer> counts = counter.done.join();
            if (expected == 0) {
                engine.close();
            } else if (!counts.equals(Map.of("c", expected / 10 * 6, "u", expected / 10 * 3, "d", expected / 10))) {
                throw new IllegalStateException("Wrong numbers of inserts, updates and deletes: " + counts);
            }
            exitCode = 0;
        } catch (RuntimeException e) {
            e.printStackTrace(System.err);
        }
        // Its time ends at the last change, without an orderly stop.
        Runtime.getRuntime().halt(exitCode);
    }

    @Override
    public void handleBatch(
            List<RecordChangeEvent<SourceRecord>> events,
            DebeziumEngine.RecordCommitter<RecordChangeEvent<SourceRecord>> committer)
            throws InterruptedException {
        if (events.isEmpty()) {
            return;
        }
        if (expected == 0) {
            // These are heartbeats, which start when the schema has been read.
            committer.markProcessed(events.getLast());
            committer.markBatchFinished();
        } else {
            for (RecordChangeEvent<SourceRecord> event : events) {
                operations.merge(((Struct) event.record().value()).getString("op"), 1, Integer::sum);
            }
        }
        seen += events.size();
        if (seen >= expected) {
            done.complete(Map.copyOf(operations));
        }
    }

    private static Properties settings(Path file, int expected) throws IOException {
        Properties settings = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            settings.load(in);
        }
        settings.setProperty("snapshot.mode", "no_data");
        settings.setProperty("offset.storage.file.filename", "offsets");
        settings.setProperty("offset.flush.interval.ms", "0");
        settings.setProperty("heartbeat.interval.ms", expected == 0 ? "100" : "0");
        return settings;
    }
}
