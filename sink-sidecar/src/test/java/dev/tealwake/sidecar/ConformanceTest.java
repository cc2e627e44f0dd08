package dev.tealwake.sidecar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.runtime.sink.Sink;
import dev.tealwake.runtime.sink.Target;
import dev.tealwake.runtime.topics.Request;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import dev.tealwake.testkit.DirectFeed;
import dev.tealwake.testkit.DuckDbFile;
import dev.tealwake.testkit.MemorySource;
import dev.tealwake.testkit.RandomValues;
import dev.tealwake.testkit.TestPipeline;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * DuckDB's own extension reads our lake, and writes between our commits. {@code TEALWAKE_TEST_DUCKDB} is the path of a
 * DuckDB command line that has the extensions ducklake, sqlite and postgres installed.
 */
@ParameterizedClass
@ValueSource(booleans = {false, true})
@EnabledIfEnvironmentVariable(named = "TEALWAKE_TEST_DUCKDB", matches = ".+")
class ConformanceTest {
    @Parameter
    boolean onPostgres;

    @TempDir
    Path folder;

    /** Returns the lines that the statements print. */
    private List<String> duckDb(String attach, String sql) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        System.getenv("TEALWAKE_TEST_DUCKDB"), "-bail", "-list", "-noheader", "-nullvalue", "NULL")
                .redirectErrorStream(true)
                .start();
        try (Writer input = process.outputWriter(UTF_8)) {
            input.write("SET autoinstall_known_extensions = false;\n" + attach + "\n" + sql + "\n");
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().filter(line -> !line.startsWith("-- ")).toList();
    }

    private static String reading(Sink sink, String source) {
        return sink.howToOpen(source).orElseThrow() + " USE lake." + DuckDb.quote(source) + ";";
    }

    private static String writing(Sink sink, String source) {
        return reading(sink, source).replace("READ_ONLY", "READ_WRITE");
    }

    @Test
    void readsFiltersAndTravelsThroughOurMergesAndItsOwnMaintenance() throws Exception {
        TestLake lake = TestLake.create(folder, onPostgres);
        String read = reading(lake.sink(), TestLake.SOURCE);
        String write = writing(lake.sink(), TestLake.SOURCE);
        try (Target target = lake.open()) {
            DirectFeed feed = TestLake.feed(target, 1);
            IntStream.range(0, 3).forEach(batch -> feed.write(2));
            duckDb(write, "INSERT INTO item (id, name) VALUES (-5, 'theirs'); CREATE TABLE theirs AS SELECT 1 AS a;");
            IntStream.range(0, 6).forEach(batch -> feed.write(2));
        }
        assertThat(lake.copy()
                        .catalog("SELECT count(*) FROM ducklake_snapshot_changes WHERE changes_made LIKE 'merge%'"))
                .containsExactly("3");
        assertThat(duckDb(read, """
SELECT count(*), min(id), max(id), count(DISTINCT rowid), max(rowid) FROM item;
SELECT id FROM item_current WHERE name = 'item 7' OR photo IS NULL ORDER BY id;
SELECT count(*) FROM item WHERE id >= 16;
SELECT rowid FROM item WHERE id = 6;
SELECT count(*) FROM item_current AT (VERSION => 2);
SET VARIABLE moment = (SELECT snapshot_time FROM lake.snapshots() WHERE snapshot_id = 3);
SELECT count(*) FROM item AT (TIMESTAMP => getvariable('moment'));
SELECT sum(items), sum(ids), (SELECT count(*) FROM odd), (FROM theirs) FROM totals;
SELECT count(*) FROM lake.table_changes('item', 2, 3) WHERE change_type = 'insert';
"""))
                .containsExactly("19|-5|17|19|18", "-5", "7", "2", "7", "4", "6", "18|153|9|1", "4");

        try (Target target = lake.open()) {
            duckDb(write, """
DELETE FROM item WHERE id = -5;
ALTER TABLE item ADD COLUMN remark VARCHAR DEFAULT 'none';
CALL ducklake_merge_adjacent_files('lake');
CALL ducklake_expire_snapshots('lake', older_than => now());
CALL ducklake_cleanup_old_files('lake', cleanup_all => true);
""");
            IntStream.range(0, 8).forEach(batch -> TestLake.feed(target, 1).write(2));
        }
        assertThat(
                        duckDb(
                                read,
                                "SELECT count(*), count(*) FILTER (remark = 'none'), (SELECT sum(items) FROM totals) FROM item;"))
                .containsExactly("34|34|34");
    }

    @Test
    void aReaderBesideOurCommitsAndMergesSeesEachRowOnceWithItsSidecars() throws Exception {
        TestLake lake = TestLake.create(folder, onPostgres);
        try (Target target = lake.open()) {
            DirectFeed feed = TestLake.feed(target, 1);
            feed.write(2);
            FutureTask<List<String>> reader = new FutureTask<>(() -> duckDb(
                    reading(lake.sink(), TestLake.SOURCE),
                    "SELECT count(*), count(DISTINCT id), max(id) + 1, (SELECT sum(items) FROM totals) FROM item;\n"
                            .repeat(100)));
            Thread.ofPlatform().start(reader);
            while (!reader.isDone()) {
                feed.write(2);
            }
            assertThat(reader.get()).hasSize(100).allMatch(line -> line.matches("(\\d+)(\\|\\1){3}"));
            assertThat(Set.copyOf(reader.get())).hasSizeGreaterThan(8);
        }
        assertThat(lake.copy().catalog("SELECT 1 FROM ducklake_snapshot_changes WHERE changes_made LIKE 'merge%'"))
                .isNotEmpty();
    }

    @Test
    void seesEveryKindOfValueAndChangedColumnsAndItsEditsAreMended() throws Exception {
        MemorySource source = new MemorySource();
        List<Column> columns = new ArrayList<>(List.of(new Column("id", Kind.INTEGER)));
        RandomValues.TYPES.forEach(type -> columns.add(new Column("a " + type, type)));
        source.create("kinds", columns);
        source.create(
                "item",
                List.of(
                        new Column("id", Kind.INTEGER),
                        new Column("name", Kind.VARCHAR),
                        new Column("weight", Kind.FLOAT),
                        new Column("price", ColumnType.decimal(4, 2))));
        IntStream.rangeClosed(1, 3).forEach(id -> source.put("item", id, "item " + id, 0.1f, new BigDecimal("1.25")));
        TestLake lake = TestLake.create(folder, onPostgres);
        try (TestPipeline pipeline = new TestPipeline(folder, source, new LakeSinkType())) {
            pipeline.sinkSettings()
                    .putAll(Map.of(
                            "catalog",
                            lake.catalog(),
                            "sidecars",
                            Map.of(
                                    "kinds",
                                    List.of(TestLake.sidecar("nested", "SELECT list({id: id}) AS ids FROM __base")))));
            Random random = new Random(1);
            for (int first : List.of(0, 20)) {
                IntStream.range(first, first + 30)
                        .forEach(id -> source.put(
                                "kinds",
                                Stream.concat(
                                                Stream.of(id),
                                                RandomValues.TYPES.stream()
                                                        .map(type -> RandomValues.next(random, type)))
                                        .toArray()));
                assertThat(pipeline.once()).isEmpty();
            }
            Sink sink = pipeline.settings().sinks().get(0).sink();
            Path copy = folder.resolve("copy.duckdb");
            // Each bound must find its row, and each answer from statistics must be a scan's.
            assertThat(duckDb(
                            reading(sink, pipeline.source()),
                            "ATTACH " + DuckDb.literal(copy.toString())
                                    + " AS copied; CREATE TABLE copied.main.kinds AS FROM kinds_current; CREATE TEMP TABLE scanned AS FROM kinds;\n"
                                    + "SELECT sum(len(ids)) = (SELECT count(*) FROM kinds) FROM nested;\n"
                                    + columns.stream()
                                            .map(column -> DuckDb.quote(column.name()))
                                            .flatMap(column -> Stream.of("min", "max")
                                                    .map(end -> """
SET VARIABLE bound = (SELECT END(COLUMN) FROM scanned);
SELECT (SELECT END(COLUMN) FROM kinds) = getvariable('bound') AND (SELECT count(*) FROM kinds WHERE COLUMN = getvariable('bound')) > 0
AND (SELECT count(*) FROM kinds WHERE COLUMN IS NULL) = (SELECT count(*) FROM scanned WHERE COLUMN IS NULL);
""".replace("END", end)
                                                            .replace("COLUMN", column)))
                                            .collect(joining())))
                    .hasSize(1 + 2 * columns.size())
                    .containsOnly("true");
            assertThat(DuckDbFile.lines(copy, "kinds", columns)).isEqualTo(source.lines("kinds"));

            source.create(
                    "item",
                    List.of(
                            new Column("id", Kind.BIGINT),
                            new Column("title", Kind.VARCHAR),
                            new Column("weight", Kind.DOUBLE),
                            new Column("price", ColumnType.decimal(20, 2))));
            LongStream.rangeClosed(1, 3)
                    .forEach(id -> source.put("item", id, "item " + id, (double) 0.1f, new BigDecimal("1.25")));
            assertThat(pipeline.once()).isEmpty();
            assertThat(duckDb(writing(sink, pipeline.source()), """
SELECT count(*), max(title) FROM item WHERE weight > 0.1000000001 AND price = 1.25;
SELECT max(name) FROM item AT (VERSION => 1);
UPDATE item SET title = 'edited' WHERE id = 1; DELETE FROM item WHERE id = 2; INSERT INTO item (id) VALUES (9);
DROP TABLE kinds;
""")).containsExactly("3|item 3", "item 3");
            assertThat(pipeline.dryRun())
                    .anyMatch(line -> line.contains("item: 1 to insert, 1 to update, 1 to delete"));
            pipeline.request(Request.replay(pipeline.sink(), Instant.EPOCH));
            assertThat(pipeline.once()).isEmpty();
            assertThat(
                            duckDb(
                                    reading(sink, pipeline.source()),
                                    "SELECT title FROM item_current ORDER BY id; SELECT count(*), (SELECT sum(len(ids)) FROM nested) FROM kinds_current;"))
                    .containsExactly("item 1", "item 2", "item 3", "50|50");
        }
    }
}
