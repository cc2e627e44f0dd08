package dev.tealwake.runtime.pipeline;

import static java.util.stream.Collectors.toSet;

import dev.tealwake.runtime.Signal;
import dev.tealwake.runtime.Tasks;
import dev.tealwake.runtime.settings.SettingsException;
import dev.tealwake.runtime.sink.SinkContext;
import dev.tealwake.runtime.sink.SinkSettings;
import dev.tealwake.runtime.source.SourceSettings;
import dev.tealwake.runtime.topics.Cluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Runs sources and sinks, each on its own threads, so that none holds up another. Safe to share between threads. */
public final class Pipeline {
    private static final long USUAL_HEAP = 512 << 20;
    private static final int SMALLEST_BUDGET = 1 << 20;
    private static final int LARGEST_BUDGET = 16 << 20;

    private final Signal stopSources = new Signal();
    private final Signal finishSinks = new Signal();
    private final Signal stopSinks = new Signal();
    private final Future<List<String>> problems;

    private Pipeline(PipelineSettings settings, Cluster cluster, RunOptions options) {
        int workers = settings.sources().size()
                + settings.sinks().stream()
                        .mapToInt(sink -> sink.sources().size())
                        .sum();
        long share = Math.min(USUAL_HEAP, Runtime.getRuntime().maxMemory()) / 8 / Math.max(1, workers);
        int budget = Math.clamp(share, SMALLEST_BUDGET, LARGEST_BUDGET);
        cluster.createSourceTopics(Stream.concat(
                        settings.sources().stream().map(SourceSettings::name),
                        settings.sinks().stream().flatMap(sink -> sink.sources().stream()))
                .collect(toSet()));

        Future<List<String>> sources = Tasks.start(
                "sources", () -> new Sources(settings.sources(), cluster, options, budget, stopSources).run());
        List<Future<List<String>>> sinks = new ArrayList<>();
        for (SinkSettings sink : settings.sinks()) {
            // A source in this process starts new generations, which makes its targets rebuild anyway.
            Set<String> rebuilds = sink.sources().stream()
                    .filter(source ->
                            options.fullLoad() && settings.source(source).isEmpty())
                    .collect(toSet());
            SinkContext context = new SinkContext(
                    sink,
                    cluster,
                    options.instance(),
                    options.scratch(),
                    options.once(),
                    rebuilds,
                    budget,
                    finishSinks,
                    stopSinks);
            sinks.add(Tasks.start("sink-" + sink.name(), () -> run(context)));
        }
        problems = Tasks.start("pipeline", () -> {
            List<String> all = new ArrayList<>(Tasks.await(sources));
            while (!options.once() && !stopSources.await(Duration.ofDays(1))) {
                // With no source in this process, nothing else keeps the sinks from finishing.
            }
            finishSinks.raise();
            sinks.forEach(sink -> all.addAll(Tasks.await(sink)));
            return all;
        });
    }

    private List<String> run(SinkContext context) {
        try {
            return context.settings().sink().run(context);
        } catch (SettingsException e) {
            stop();
            throw e;
        }
    }

    public static Pipeline start(PipelineSettings settings, Cluster cluster, RunOptions options) {
        return new Pipeline(settings, cluster, options);
    }

    /** Waits for the end, and returns what was wrong then: nothing if every target equals its source. */
    public List<String> await() {
        return Tasks.await(problems);
    }

    /** Stops the sources, and lets the sinks apply what those have published. */
    public void drain() {
        stopSources.raise();
    }

    /** Stops everything. What the sinks have not committed is applied at the next start. */
    public void stop() {
        stopSources.raise();
        stopSinks.raise();
    }
}
