package dev.tealwake.demo;

import dev.tealwake.app.DataFolder;
import dev.tealwake.app.Settings;
import dev.tealwake.runtime.Signal;
import dev.tealwake.runtime.pipeline.DryRun;
import dev.tealwake.runtime.pipeline.Pipeline;
import dev.tealwake.runtime.pipeline.PipelineSettings;
import dev.tealwake.runtime.pipeline.RunOptions;
import dev.tealwake.runtime.topics.Cluster;
import dev.tealwake.status.StatusServer;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs the pipeline while the scenes play. */
record Show(List<Scene> scenes, Settings settings, Cluster cluster, DataFolder data, DemoFolder folder) {
    /** Loads, changes, catches up, and returns what is wrong then. */
    List<String> playOnce() throws IOException, SQLException {
        List<String> problems = catchUp(legs());
        System.out.println("Loaded.");
        for (Scene scene : scenes) {
            scene.change();
        }
        problems.addAll(catchUp(legs()));
        System.out.println("Caught up. What still differs between the sources and the targets:");
        problems.addAll(new DryRun(folder.path(), line -> System.out.println("  " + line))
                .compare(settings.pipeline().sources(), settings.pipeline().sinks()));
        for (Scene scene : scenes) {
            problems.addAll(scene.conclude());
        }
        printThingsToTry(List.of());
        return problems;
    }

    /** Runs until the signal, and returns what kept it from starting. */
    List<String> playLive(Signal stop) throws IOException, SQLException {
        // A later leg would otherwise start by complaining of tables that are yet to be made.
        List<String> problems = catchUp(scenes.stream()
                .flatMap(scene -> scene.legs().stream().limit(scene.legs().size() - 1L))
                .toList());
        PipelineSettings all = settings.pipeline();
        Pipeline pipeline = Pipeline.start(all, cluster, new RunOptions(false, false, data.instance(), data.scratch()));
        try (StatusServer status = new StatusServer(settings.status(), cluster, all, all)) {
            printThingsToTry(Stream.concat(
                            Stream.of("Open " + status.address()),
                            Stream.of("status", "tail acme orders", "verify")
                                    .map(command -> "./tealwake " + command + " -c \"" + folder.settingsFile() + "\""))
                    .toList());
            System.out.println("Orders are coming in, and prices are changing. Ctrl-C stops the demo.");
            while (!stop.await(Duration.ofMillis(50))) {
                for (Scene scene : scenes) {
                    scene.tick();
                }
            }
        } finally {
            pipeline.drain();
            pipeline.await();
        }
        return problems;
    }

    /** The scenes' first legs together, then their second ones. */
    private List<List<String>> legs() {
        Map<Integer, List<String>> legs = new TreeMap<>();
        for (Scene scene : scenes) {
            for (int leg = 0; leg < scene.legs().size(); leg++) {
                legs.computeIfAbsent(leg, _ -> new ArrayList<>())
                        .addAll(scene.legs().get(leg));
            }
        }
        return List.copyOf(legs.values());
    }

    private List<String> catchUp(List<List<String>> legs) throws IOException {
        List<String> problems = new ArrayList<>();
        for (List<String> leg : legs) {
            problems.addAll(Pipeline.start(
                            settings.pipeline().only(leg),
                            cluster,
                            new RunOptions(true, false, data.instance(), data.scratch()))
                    .await());
        }
        return problems;
    }

    private void printThingsToTry(List<String> whileRunning) {
        System.out.printf("%nThings to try:%n");
        Stream<String> lakes = settings.pipeline().sinks().stream()
                .filter(sink -> sink.type().equals("ducklake"))
                .flatMap(sink -> sink.sources().stream().flatMap(source -> sink.sink().howToOpen(source).stream()))
                .distinct()
                .map(attach -> "In DuckDB 1.5.2 or later: " + attach + " FROM lake.acme.orders_current;");
        Stream.of(whileRunning.stream(), scenes.stream().flatMap(scene -> scene.thingsToTry().stream()), lakes)
                .flatMap(lines -> lines)
                .forEach(line -> System.out.println("  " + line));
        System.out.printf("  Read the settings in %s%n%n", folder.settingsFile());
    }
}
