package dev.tealwake.bench;

import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.sink.Target;
import dev.tealwake.runtime.sink.TargetSink;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import dev.tealwake.schemas.TableSchema;
import dev.tealwake.sidecar.LakeSinkType;
import dev.tealwake.testkit.DirectFeed;
import dev.tealwake.testkit.LakeCopy;
import dev.tealwake.testkit.LocalS3;
import dev.tealwake.testkit.SlowLink;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Times one batch of a base and three sidecars, from its rows being in DuckDB to the catalog's commit, on an S3 server
 * that is 40 ms away. The sink's staged path, {@link SerialLake} and {@link DirectCopies} take turns, and every table
 * is then counted.
 */
final class LakeBench {
    static final TableSchema ORDER_LINE = new TableSchema(
            "order_line",
            List.of(
                    new Column("id", Kind.BIGINT),
                    new Column("customer_id", Kind.INTEGER),
                    new Column("sku", Kind.VARCHAR),
                    new Column("description", Kind.VARCHAR),
                    new Column("quantity", Kind.INTEGER),
                    new Column("unit_price", ColumnType.decimal(12, 2)),
                    new Column("discount", Kind.DOUBLE),
                    new Column("warehouse", Kind.VARCHAR)),
            List.of("id"),
            null);
    static final Map<String, String> SIDECARS = Map.of(
            "discounts", "SELECT id, sku, discount, _source_time FROM __base WHERE discount > 0",
            "sales", "SELECT sku, sum(quantity) AS units, sum(quantity * unit_price) AS total FROM __base GROUP BY sku",
            "customers", "SELECT customer_id, warehouse, count(*) AS lines FROM __base GROUP BY ALL");
    private static final String COUNTS = """
            SELECT count(*), count(DISTINCT id), (SELECT sum(lines) FROM customers),
              count(*) FILTER (discount > 0) = (SELECT count(*) FROM discounts), sum(quantity) = (SELECT sum(units) FROM sales)
            FROM order_line""";
    /** Until then the JIT compiler works during the turns, in the S3 server too, on the core that a serial writer leaves idle. */
    private static final int WARM_UPS = 15;

    private static final Duration QUIET = Duration.ofMillis(120);

    private LakeBench() {}

    static void run(Rig rig) throws IOException, SQLException {
        try (LocalS3 s3 = LocalS3.shared();
                SlowLink link = new SlowLink(s3.port(), Duration.ofMillis(40))) {
            compare(rig, s3, link, 1_000, 2);
            compare(rig, s3, link, rig.effort().size(200_000, 2_000), 1.3);
        }
    }

    private static void compare(Rig rig, LocalS3 s3, SlowLink link, int rows, double target)
            throws IOException, SQLException {
        Path folder = rig.folder("lake");
        String dataPath = LocalS3.BUCKET + rows + "/";
        TargetSink sink = sink(folder, dataPath, link);
        int batches = WARM_UPS + 3 * rig.effort().runs();
        List<Double> serialSeconds = new ArrayList<>();
        List<Double> directSeconds = new ArrayList<>();
        List<Double> stagedSeconds = new ArrayList<>();
        try (SerialLake serial = new SerialLake(folder, dataPath, link.endpoint());
                DirectCopies direct = DirectCopies.start(folder, s3, link.endpoint(), dataPath);
                Target staged = sink.open("staged")) {
            DirectFeed feed = new DirectFeed(staged, ORDER_LINE, LakeBench::row);
            for (int batch = 0; batch < batches; batch++) {
                serial.load(feed.events((long) batch * rows, rows), batch + 1);
                long start = startTurn();
                serial.write();
                serialSeconds.add((System.nanoTime() - start) / 1e9);
                if (direct != null) {
                    direct.load(serial.saveBatch());
                    start = startTurn();
                    direct.write();
                    directSeconds.add((System.nanoTime() - start) / 1e9);
                }
                AtomicLong given = new AtomicLong();
                feed.write(rows, () -> given.set(startTurn()), () -> {});
                stagedSeconds.add((System.nanoTime() - given.get()) / 1e9);
            }
            startTurn();
            String catalog = "jdbc:sqlite:" + folder.resolve("catalog.sqlite");
            long written = (long) batches * rows;
            require(new LakeCopy(catalog, "staged", s3::file).query(COUNTS), written);
            require(new LakeCopy(catalog, SerialLake.SCHEMA, s3::file).query(COUNTS), written);
            String work = "A base of " + Report.count(rows) + " rows and three sidecars → S3, 40 ms away";
            rig.report().faster(work, median(stagedSeconds), "One after another", median(serialSeconds), 2);
            if (direct == null) {
                rig.report().note(work, "DuckDB's COPYs skipped: set " + DirectCopies.HTTPFS);
            } else {
                require(List.of(direct.query(COUNTS)), written);
                rig.report()
                        .faster(
                                work,
                                median(stagedSeconds),
                                "DuckDB's parallel `COPY`s",
                                median(directSeconds),
                                target);
            }
        }
    }

    /** Waits until no merge or compiler is at work in any of the processes, and returns the time. */
    private static long startTurn() {
        Duration before;
        do {
            before = cpuTime();
            LockSupport.parkNanos(QUIET.toNanos());
        } while (cpuTime().minus(before).compareTo(QUIET.dividedBy(10)) > 0);
        return System.nanoTime();
    }

    private static Duration cpuTime() {
        return Stream.concat(
                        Stream.of(ProcessHandle.current()),
                        ProcessHandle.current().descendants())
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    private static TargetSink sink(Path folder, String dataPath, SlowLink link) {
        List<Map<String, String>> sidecars = SIDECARS.entrySet().stream()
                .map(sidecar -> Map.of("table", sidecar.getKey(), "sql", sidecar.getValue()))
                .toList();
        Section settings = Section.root(
                Map.of(
                        "catalog",
                        "jdbc:sqlite:catalog.sqlite",
                        "data_path",
                        dataPath,
                        "uploader",
                        "s3",
                        "s3",
                        Map.of("endpoint", link.endpoint()),
                        "sidecars",
                        Map.of(ORDER_LINE.name(), sidecars)),
                folder,
                Map.of());
        TargetSink sink = (TargetSink) new LakeSinkType().configure(settings, List.of("staged"));
        settings.finish();
        return sink;
    }

    private static double median(List<Double> seconds) {
        return Sample.median(seconds.subList(WARM_UPS, seconds.size()), Double::doubleValue);
    }

    private static void require(List<String> counts, long rows) {
        if (!counts.equals(List.of(rows + "|" + rows + "|" + rows + "|true|true"))) {
            throw new IllegalStateException("The lake should hold " + rows + " rows, but its counts are " + counts);
        }
    }

    private static List<@Nullable Object> row(long id) {
        SplittableRandom random = new SplittableRandom(id);
        int item = random.nextInt(50_000);
        return Arrays.asList(
                id,
                random.nextInt(200_000),
                "SKU-" + item,
                "Item " + Long.toHexString(item * 0x9E3779B97F4A7C15L),
                1 + random.nextInt(20),
                BigDecimal.valueOf(random.nextInt(100_000), 2),
                id % 5 == 0 ? null : random.nextInt(30) / 100.0,
                "WH" + random.nextInt(12));
    }
}
