package dev.tealwake.app;

import static java.util.stream.Collectors.joining;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.Folders;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.pipeline.Checkup;
import dev.tealwake.runtime.pipeline.PipelineSettings;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.topics.Cluster;
import dev.tealwake.runtime.topics.KafkaSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "List every problem with the settings, sources and targets, with its remedy.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    SettingsOption config = new SettingsOption();

    private long problems;

    @Override
    public Integer call() {
        Section root = Settings.open(config.file);
        Settings settings = Settings.read(root);
        List<String> mistakes = root.problems();
        Predicate<String> sound = key -> mistakes.stream()
                .noneMatch(mistake -> Stream.of(".", ":")
                        .anyMatch(next -> mistake.regionMatches(true, 0, key + next, 0, key.length() + 1)));

        print(
                "settings in " + config.file,
                mistakes.stream().map(Finding::problem).toList());
        if (sound.test("data_dir")) {
            print("data folder " + settings.dataDir(), Folders.check(settings.dataDir(), "data_dir", 0));
        }
        settings.kafka()
                .filter(kafka -> sound.test("kafka"))
                .ifPresent(kafka -> print("Kafka at " + kafka, check(kafka)));
        Checkup.run(
                new PipelineSettings(
                        settings.pipeline().sources().stream()
                                .filter(source -> sound.test("sources." + source.name()))
                                .toList(),
                        settings.pipeline().sinks().stream()
                                .filter(sink -> sound.test("sinks." + sink.name()))
                                .toList()),
                Path.of(System.getProperty("java.io.tmpdir")),
                this::print);

        System.out.println(
                problems == 0
                        ? "No problems. Start it with `tealwake run`."
                        : problems + (problems == 1 ? " problem." : " problems."));
        return !mistakes.isEmpty() ? ExitCode.BAD_SETTINGS : problems > 0 ? ExitCode.FAILED : ExitCode.DONE;
    }

    private static List<Finding> check(KafkaSettings kafka) {
        try (Cluster cluster = Cluster.reach(kafka)) {
            int brokers = cluster.countBrokers();
            int copies = cluster.replicationFactor();
            return List.of(
                    kafka.replicationFactor() > brokers
                            ? Finding.problem("It has " + brokers
                                    + " brokers running. Lower kafka.replication_factor, or start more")
                            : Finding.note("Brokers: " + brokers + ". Copies of each new topic: " + copies));
        } catch (RuntimeException e) {
            return List.of(Finding.problem(PipelineException.describe(e)));
        }
    }

    private void print(String heading, List<Finding> findings) {
        long found = findings.stream().filter(Finding::isProblem).count();
        problems += found;
        System.out.println((found == 0 ? "ok    " : "FAIL  ") + heading);
        findings.forEach(finding -> System.out.println((finding.isProblem() ? "      ! " : "      - ")
                + finding.text().lines().collect(joining(System.lineSeparator() + "        "))));
    }
}
