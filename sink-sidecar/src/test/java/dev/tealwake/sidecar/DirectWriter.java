package dev.tealwake.sidecar;

import dev.tealwake.runtime.sink.Comparison;
import dev.tealwake.runtime.sink.Target;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDriver;

/** Writes batches straight to S3, in a process whose DuckDB takes the unsigned {@code httpfs} in a given folder. */
final class DirectWriter {
    private DirectWriter() {}

    /** Takes the folder, the catalog, the S3 endpoint, and the folder of extensions. */
    public static void main(String[] arguments) throws SQLException {
        DriverManager.deregisterDriver(DriverManager.getDriver("jdbc:duckdb:"));
        DriverManager.registerDriver(new DuckDBDriver() {
            @Override
            public Connection connect(String url, Properties settings) throws SQLException {
                settings.putAll(Map.of("allow_unsigned_extensions", "true", "extension_directory", arguments[3]));
                return super.connect(url, settings);
            }
        });
        TestLake lake = TestLake.of(Path.of(arguments[0]), arguments[1]).onS3(arguments[2]);
        lake.settings().remove("uploader");
        try (Target target = lake.open()) {
            // The first has no odd row, the second is large, and the rest are enough for a merge.
            TestLake.feed(target, 1).write(1);
            TestLake.feed(target, 100_000).write(99);
            IntStream.range(0, 8).forEach(batch -> TestLake.feed(target, 1).write(2));
        }
        try (Comparison comparison = lake.sink().compare(TestLake.SOURCE)) {
            comparison.expect(TestLake.ITEM, TestLake.feed(null, 1).events(100, 17));
            System.out.println(comparison.finish(TestLake.ITEM, mismatch -> {}));
        }
    }
}
