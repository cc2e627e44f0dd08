package dev.tealwake.sidecar;

import static dev.tealwake.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.ducklake.LiveFile;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.sink.Batch;
import dev.tealwake.runtime.sink.Comparison;
import dev.tealwake.runtime.sink.Target;
import dev.tealwake.testkit.DirectFeed;
import dev.tealwake.testkit.LocalS3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSecondInstanceShutsTheFirstOut(boolean onPostgres) throws Exception {
        TestLake lake = TestLake.create(folder, onPostgres);
        try (Target first = lake.open()) {
            TestLake.feed(first, 1).write(10);
            assertThatThrownBy(() -> TestLake.feed(first, 1).write(10, () -> {}, () -> {
                        try (Target second = lake.open()) {
                            TestLake.feed(second, 1).write(10);
                        }
                    }))
                    .hasMessageContaining("Another instance has taken over");
        }
        lake.assertHolds(20);
        assertThat(TestLake.filesIn(folder.resolve("data"))).hasSize(6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void mergesOnS3WithTimeTravelIntact(boolean onPostgres) throws Exception {
        TestLake lake =
                TestLake.create(folder, onPostgres).onS3(LocalS3.shared().endpoint());
        try (Target target = lake.open()) {
            IntStream.range(0, 17).forEach(batch -> TestLake.feed(target, 1).write(2));
            eventually(() -> assertThat(
                            lake.copy()
                                    .catalog(
                                            "SELECT count(*) FROM ducklake_data_file WHERE end_snapshot IS NULL GROUP BY table_id"))
                    .allMatch(count -> Integer.parseInt(count) <= 8));
        }
        lake.assertHolds(34);
        List<Long> appends = lake
                .copy()
                .catalog("SELECT snapshot_id FROM ducklake_snapshot_changes WHERE changes_made LIKE '%inserted%'")
                .stream()
                .map(Long::valueOf)
                .sorted()
                .toList();
        for (int batch : List.of(1, 5, 12)) {
            assertThat(lake.copy()
                            .queryAt(
                                    appends.get(batch - 1),
                                    "SELECT count(*), (SELECT sum(items) FROM totals) FROM item_current"))
                    .containsExactly(2 * batch + "|" + 2 * batch);
        }
        assertThat(lake.copy()
                        .catalog(
                                "SELECT count(*) FROM ducklake_data_file WHERE path LIKE 'tealwake%' AND end_snapshot IS NOT NULL")
                        .get(0)
                        .equals("0"))
                .isEqualTo(onPostgres);
        try (Comparison comparison = lake.sink().compare(TestLake.SOURCE)) {
            comparison.expect(TestLake.ITEM, TestLake.feed(null, 1).events(1, 35));
            assertThat(comparison.finish(TestLake.ITEM, mismatch -> {}))
                    .isEqualTo(new Comparison.Difference(2, 0, 1, 0));
        }
    }

    @Test
    void aDayOfTrickleLeavesFewFiles() {
        Random random = new Random(1);
        List<LiveFile> live = new ArrayList<>();
        LongFunction<LiveFile> file =
                rows -> new LiveFile(random.nextLong(), "", rows, 1000 + 50 * rows, null, 0, null, true, null);
        long written = 0;
        for (int commit = 0; commit < 86_400 / 5; commit++) {
            live.add(file.apply(1 + random.nextInt(20)));
            for (List<LiveFile> picked = Merger.pick(live); !picked.isEmpty(); picked = Merger.pick(live)) {
                live.removeAll(picked);
                live.add(file.apply(picked.stream().mapToLong(LiveFile::rows).sum()));
                written += live.getLast().rows();
            }
        }
        assertThat(live).hasSizeLessThan(30);
        assertThat(written)
                .isLessThan(6 * live.stream().mapToLong(LiveFile::rows).sum());
    }

    @Test
    void cutsALoadIntoBatchesAndIsDueByBytes() throws Exception {
        TestLake lake = TestLake.create(folder, false);
        lake.settings()
                .putAll(Map.of(
                        "flush_mb",
                        "1",
                        "flush_after",
                        "1h",
                        "data_path",
                        Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("real")))
                                .toString()));
        try (Target target = lake.open()) {
            DirectFeed feed = TestLake.feed(target, 10_000);
            feed.write(250);
            try (Batch batch = target.begin(Set.of())) {
                batch.merge(TestLake.ITEM, feed.events(250, 100));
                assertThat(batch.isDue()).isFalse();
                batch.merge(TestLake.ITEM, feed.events(350, 10));
                assertThat(batch.isDue()).isTrue();
            }
        }
        lake.assertHolds(250);
        assertThat(TestLake.filesIn(folder.resolve("real"))).hasSize(9);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBaseInSeveralFilesIsStillOneBatchToItsSidecars(boolean onS3) throws Exception {
        TestLake lake = TestLake.create(folder, false);
        try (Target target = (onS3 ? lake.onS3(LocalS3.shared().endpoint()) : lake).open()) {
            TestLake.feed(target, 100_000).write(101);
            TestLake.feed(target, 100_000).write(99);
        }
        lake.assertHolds(200);
        assertThat(lake.copy().query("SELECT items FROM totals ORDER BY items")).containsExactlyInAnyOrder("99", "101");
    }

    /** DuckDB 1.5 looks a BLOB up in a Bloom filter by its escaped text, and so skips the rows. */
    @Test
    void aFilterOnABlobFindsItsRows() throws Exception {
        try (Target target = TestLake.create(folder, false).open();
                DuckDb db = DuckDb.temporary()) {
            new DirectFeed(target, TestLake.ITEM, id -> List.of(id, "item", new byte[] {2, (byte) 0xC7})).write(1000);
            assertThat(db.count(DuckDb.literal(folder + "/data/acme/item/*.parquet") + " WHERE photo = unhex('02C7')"))
                    .isEqualTo(1000);
        }
    }

    @Test
    void leavesAnotherCatalogsFilesAndRefusesWhatItCannotWrite() throws Exception {
        TestLake lake = TestLake.create(folder, false);
        try (Target target = lake.open()) {
            TestLake.feed(target, 1).write(2);
        }
        TestLake other = TestLake.of(folder, "jdbc:sqlite:other.sqlite");
        IntStream.range(0, 3).forEach(term -> other.open().close());
        lake.assertHolds(2);

        lake.settings().put("data_path", "elsewhere");
        assertThatThrownBy(lake::open).hasMessageContaining("keeps its files in");
        lake.settings().put("data_path", "data");
        lake.copy().catalog("UPDATE tealwake_sources SET format = 2 RETURNING format");
        assertThatThrownBy(lake::open).hasMessageContaining("newer Tealwake, in format 2");
    }

    @Test
    void checkFindsEverythingAndCreatesNothing() throws Exception {
        TestLake lake = TestLake.create(folder, true).onS3(LocalS3.shared().endpoint());
        assertThat(lake.sink().check(TestLake.SOURCE, List.of(TestLake.ITEM))).isEmpty();
        assertThat(lake.sink().howToOpen(TestLake.SOURCE).orElseThrow())
                .contains("URL_STYLE 'path'", "ducklake:postgres:dbname=test_");

        lake.settings().remove("uploader");
        lake.settings()
                .putAll(Map.of(
                        "data_path",
                        "s3://missing/",
                        "catalog",
                        lake.catalog() + "&currentSchema=absent&password=hunter2",
                        "sidecars",
                        Map.of(
                                "item",
                                List.of(
                                        TestLake.sidecar("typo", "SELECT nme FROM __base"),
                                        TestLake.sidecar("fine", "FROM __base")),
                                "itme",
                                List.of(TestLake.sidecar("stray", "FROM __base")))));
        assertThat(lake.sink().check(TestLake.SOURCE, List.of(TestLake.ITEM)).toString()
                        + lake.sink().howToOpen(TestLake.SOURCE))
                .contains("CREATE SCHEMA IF NOT EXISTS \"absent\"", "NoSuchBucket", "sidecar typo", "has no table itme")
                .doesNotContain("fine", "hunter2");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void namesTheUploaderWhenHttpfsCannotBeLoaded() throws Exception {
        TestLake lake = TestLake.create(folder, false).onS3(LocalS3.shared().endpoint());
        try (DuckDb db = DuckDb.temporary()) {
            db.execute("SET extension_directory = " + DuckDb.literal(folder.toString()));
            assertThatThrownBy(() ->
                            new HttpfsStore(db, ((LakeSink) lake.sink()).lakes().apply(TestLake.SOURCE)))
                    .hasMessageContainingAll("httpfs", "`uploader: s3`");
        }
    }

    @Test
    void reportsBadSettingsTogether() {
        TestLake lake = TestLake.of(folder, "jdbc:postgresql://me:hunter2@127.0.0.1/lake");
        lake.settings()
                .putAll(Map.of(
                        "uploader",
                        "s3",
                        "flush_mb",
                        "0",
                        "sidecars",
                        Map.of("item", List.of(TestLake.sidecar("ITEM", "FROM __base")))));
        assertThatThrownBy(lake::sink)
                .hasMessageContainingAll(
                        "catalog: must be", "uploader: needs", "flush_mb:", "ITEM is the name of another")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aCatalogsFailureNamesTheCatalog() throws Exception {
        TestLake lake = TestLake.create(folder, false);
        Files.writeString(folder.resolve("catalog.sqlite"), "x".repeat(1000));
        assertThatThrownBy(lake::open)
                .extracting(PipelineException::describe)
                .asString()
                .startsWith("The lake's catalog failed");
    }

    @Test
    void oneCatalogCannotHaveADataPathForEachSource() {
        Section section = Section.root(Map.of("data_path", "lake/{source}"), folder, Map.of());
        new LakeSinkType().configure(section, List.of("a", "b"));
        assertThatThrownBy(section::finish).hasMessageContaining("`catalog` needs it too");
    }
}
