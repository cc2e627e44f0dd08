package dev.tealwake.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tealwake.bench.baseline.ParallelCopies;
import dev.tealwake.testkit.LocalS3;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Drives {@link ParallelCopies}, which runs in a process of its own because it needs another version of DuckDB. */
record DirectCopies(Process process, PrintWriter requests, BufferedReader replies) implements AutoCloseable {
    static final String HTTPFS = "TEALWAKE_BENCH_HTTPFS";

    /** Null unless the environment names the folder where conda installed the extension. */
    static @Nullable DirectCopies start(Path folder, LocalS3 s3, String endpoint, String dataPath) throws IOException {
        String prefix = System.getenv(HTTPFS);
        if (prefix == null) {
            return null;
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                "target/bench.jar" + File.pathSeparator + "target/duckdb-for-httpfs.jar",
                ParallelCopies.class.getName(),
                prefix + "/duckdb/extensions/v1.5.1/linux_amd64/httpfs.duckdb_extension",
                endpoint,
                dataPath + "direct/",
                LakeBench.ORDER_LINE.name(),
                "FROM __base"));
        LakeBench.SIDECARS.forEach((table, query) -> command.addAll(List.of(table, query)));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(folder.resolve("direct.log").toFile());
        builder.environment().putAll(s3.environment());
        // The extension needs a newer C++ library than the system may have.
        builder.environment().put("LD_PRELOAD", prefix + "/lib/libstdc++.so.6");
        Process process = builder.start();
        return new DirectCopies(
                process, new PrintWriter(process.outputWriter(UTF_8), true), process.inputReader(UTF_8));
    }

    void load(Path batch) throws IOException {
        ask("load " + batch);
    }

    void write() throws IOException {
        ask("write batch");
    }

    String query(String sql) throws IOException {
        return ask("query " + sql.replace('\n', ' '));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private String ask(String request) throws IOException {
        requests.println(request);
        return requireNonNull(replies.readLine(), "DuckDB's COPYs failed: see direct.log");
    }
}
