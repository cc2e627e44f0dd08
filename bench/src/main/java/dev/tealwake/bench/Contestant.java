package dev.tealwake.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process under measurement. A thread of its own samples its CPU time and, from Linux's /proc, its peak memory. */
final class Contestant implements AutoCloseable {
    private static final Duration LONGEST_RUN = Duration.ofMinutes(15);
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");

    private final Path log;
    private final Process process;
    private final long start;
    private final Thread killAtExit;
    private double cpuSeconds;
    private double peakMegabytes;

    /** Both of its outputs are added to {@code output.log} in the folder. */
    Contestant(Path folder, List<String> command) throws IOException {
        log = folder.resolve("output.log");
        start = System.nanoTime();
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        killAtExit = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killAtExit);
        new Thread(() -> {
                    while (process.isAlive()) {
                        LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
                        sinceStart();
                    }
                })
                .start();
    }

    /** A baseline in Java. It may have twice Tealwake's heap. */
    static Contestant java(Path folder, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms512m",
                "-Xmx1g",
                "-XX:+UseParallelGC",
                "-Duser.timezone=UTC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new Contestant(folder, command);
    }

    synchronized Sample sinceStart() {
        double seconds = (System.nanoTime() - start) / 1e9;
        process.info().totalCpuDuration().ifPresent(cpu -> cpuSeconds = cpu.toMillis() / 1000.0);
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            if (peak.find()) {
                peakMegabytes = Long.parseLong(peak.group(1)) / 1024.0;
            }
        } catch (IOException ended) {
            // The last sample stands.
        }
        return new Sample(seconds, cpuSeconds, peakMegabytes);
    }

    /** Waits for a successful exit. */
    Sample finish() throws IOException, InterruptedException {
        try (Contestant self = this) {
            if (!process.waitFor(LONGEST_RUN.toSeconds(), TimeUnit.SECONDS)) {
                throw failure("did not end within " + LONGEST_RUN.toMinutes() + " minutes");
            }
            if (process.exitValue() != 0) {
                throw failure("exited with " + process.exitValue());
            }
            return self.sinceStart();
        }
    }

    /** Waits, while the process runs, for something that it should bring about. */
    Sample await(Duration pause, Callable<Boolean> condition) throws Exception {
        Instant giveUp = Instant.now().plus(LONGEST_RUN);
        while (!condition.call()) {
            if (!process.isAlive() || Instant.now().isAfter(giveUp)) {
                throw failure("did not write the expected rows");
            }
            LockSupport.parkNanos(pause.toNanos());
        }
        return sinceStart();
    }

    @Override
    public void close() {
        process.destroy();
        if (process.onExit()
                .completeOnTimeout(process, 30, TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly().onExit().join();
        }
        Runtime.getRuntime().removeShutdownHook(killAtExit);
    }

    private IllegalStateException failure(String what) throws IOException {
        String output = new String(Files.readAllBytes(log), UTF_8);
        return new IllegalStateException("The contestant " + what + ". The end of " + log + ":\n"
                + output.substring(Math.max(0, output.length() - 3000)));
    }
}
