package dev.tealwake.sidecar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.sink.Comparison;
import dev.tealwake.testkit.LocalS3;
import dev.tealwake.testkit.TestJvm;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The way to S3 without an uploader, on the version of DuckDB for which conda-forge has {@code httpfs}. */
@EnabledIfEnvironmentVariable(named = "TEALWAKE_TEST_HTTPFS", matches = ".+")
class DirectWriteTest {
    @TempDir
    Path folder;

    @Test
    void duckDbWritesMergesAndReadsTheFilesItself() throws Exception {
        String conda = System.getenv("TEALWAKE_TEST_HTTPFS");
        LocalS3 s3 = LocalS3.shared();
        TestLake lake = TestLake.create(folder, false).onS3(s3.endpoint());
        ProcessBuilder command = new ProcessBuilder(TestJvm.command(
                        "-cp",
                        "target/duckdb-for-httpfs.jar" + File.pathSeparator + System.getProperty("java.class.path"),
                        DirectWriter.class.getName(),
                        folder.toString(),
                        lake.catalog(),
                        s3.endpoint(),
                        conda + "/duckdb/extensions"))
                .redirectErrorStream(true);
        command.environment().putAll(s3.environment());
        // The extension needs a newer C++ library than the system may have.
        command.environment().put("LD_PRELOAD", conda + "/lib/libstdc++.so.6");

        assertThat(new String(command.start().getInputStream().readAllBytes(), UTF_8))
                .contains(new Comparison.Difference(1, 0, 100, 0).toString());
        lake.assertHolds(116);
        assertThat(lake.copy().catalog("SELECT path FROM ducklake_data_file WHERE end_snapshot IS NOT NULL"))
                .isNotEmpty();
        assertThat(TestLake.filesIn(Path.of(s3.file(lake.s3Prefix()))))
                .containsExactlyInAnyOrderElementsOf(lake.copy().catalog("SELECT path FROM ducklake_data_file"));
    }
}
