package dev.tealwake.duckdb;

import static dev.tealwake.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.runtime.Signal;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.Kind;
import dev.tealwake.testkit.DuckDbFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Readers in other processes, on DuckDB 1.2, against a file that is large enough for its old versions to be reused. */
class ReadersTest extends OnDuckDb {
    private static final List<Column> ACCOUNT =
            List.of(new Column("id", Kind.INTEGER), new Column("balance", Kind.BIGINT));
    private static final String TOTAL =
            "SELECT (SELECT sum(balance) FROM checking) + (SELECT sum(balance) FROM savings) || ' after ' || (SELECT sum(balance) FROM savings)";

    private final List<Process> readers = new ArrayList<>();

    @BeforeEach
    void createLargeFile() {
        try (DuckDb db = DuckDb.temporary()) {
            AttachedFile.attachForWriting(db, file);
            db.execute("CREATE TABLE ballast AS SELECT hash(range) AS noise FROM range(2500000); CHECKPOINT");
        }
        source.create("checking", ACCOUNT);
        source.create("savings", ACCOUNT);
        transfer(0);
    }

    @AfterEach
    void stopReaders() {
        readers.forEach(reader -> reader.destroyForcibly().onExit().join());
    }

    private void transfer(long total) {
        source.transaction(() -> {
            source.put("checking", 1, 1000 - total);
            source.put("savings", 1, total);
        });
    }

    private Path startReader(String query, String mode) throws IOException {
        Path output = folder.resolve("reader" + readers.size() + ".log");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        readers.add(new ProcessBuilder(
                        java,
                        "-cp",
                        "target/test-classes" + File.pathSeparator + "target/old-reader/*",
                        PollingReader.class.getName(),
                        file.toString(),
                        query,
                        mode)
                .redirectOutput(output.toFile())
                .start());
        eventually(() -> assertThat(output).isNotEmptyFile());
        return output;
    }

    @Test
    void aPollingReaderIsNeverLockedOutAndNeverSeesHalfATransfer() throws Exception {
        Path answers = startReader(TOTAL, "reopen");
        pipeline.start();

        int transfers = 0;
        while (Files.readAllLines(answers).size() < 20) {
            transfer(++transfers);

            assertThat(answers).content().doesNotContain("error");
            Thread.sleep(2);
        }
        String last = "1000 after " + transfers;
        eventually(() -> assertThat(Files.readAllLines(answers)).endsWith(last));
        List<String> seen = Files.readAllLines(answers).stream()
                .dropWhile("not yet"::equals)
                .toList();
        assertThat(seen).allMatch(answer -> answer.startsWith("1000 after "));
        assertThat(seen.stream()
                        .map(answer -> Integer.parseInt(answer.substring("1000 after ".length())))
                        .toList())
                .isSorted();
    }

    @Test
    void aReaderThatKeepsTheFileOpenStallsNothingAndKeepsItsView() throws Exception {
        pipeline.start();
        awaitRows(TOTAL, "1000 after 0");
        Path held = startReader(TOTAL, "hold");
        for (int total = 1; total <= 8; total++) {
            transfer(total);
            awaitRows(TOTAL, "1000 after " + total);
        }
        assertThat(Files.readAllLines(held)).containsExactly("1000 after 0");
    }

    @Test
    void aHardLinkedBackupNeverChanges() throws Exception {
        pipeline.start();
        awaitRows(TOTAL, "1000 after 0");
        Path backup = Files.createLink(folder.resolve("backup.duckdb"), file);
        for (int total = 1; total <= 8; total++) {
            transfer(total);
            awaitRows(TOTAL, "1000 after " + total);
        }
        assertThat(DuckDbFile.query(backup, TOTAL)).containsExactly("1000 after 0");
    }

    @Test
    void aLoadIsAnnouncedThenAppearsWhole() throws Exception {
        Signal finish = new Signal();
        source.beforeEachRow(table -> finish.await(table.equals("savings") ? Duration.ofMillis(300) : Duration.ZERO));
        IntStream.range(2, 200).forEach(id -> source.put("savings", id, 0L));
        pipeline.start();
        awaitRows("SELECT table_name, status FROM sync_state", "checking|in_progress", "savings|in_progress");
        assertThat(query("SHOW TABLES")).containsExactly("ballast", "sync_state");
        finish.raise();
        awaitRows("SELECT table_name, status, row_count FROM sync_state", "checking|success|1", "savings|success|199");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "An open file is not replaced there")
    void aSlowPlainCopyIsOfOneVersion() throws Exception {
        pipeline.start();
        awaitRows(TOTAL, "1000 after 0");
        byte[] version = Files.readAllBytes(file);
        try (InputStream slow = Files.newInputStream(file)) {
            transfer(1);
            awaitRows(TOTAL, "1000 after 1");
            // Longer than a retired version rests.
            Thread.sleep(1100);
            transfer(2);
            awaitRows(TOTAL, "1000 after 2");
            assertThat(Arrays.mismatch(slow.readAllBytes(), version)).isEqualTo(-1);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRetiredVersionIsPublishedAgain() {
        pipeline.start();
        awaitRows(TOTAL, "1000 after 0");
        AtomicInteger total = new AtomicInteger();
        eventually(() -> {
            // A mark that no copy of the published file has. A new file could get a retired one's number.
            for (File retired :
                    folder.resolve(".tenant.duckdb.tealwake").toFile().listFiles()) {
                retired.setExecutable(true);
            }
            transfer(total.incrementAndGet());
            awaitRows(TOTAL, "1000 after " + total);
            assertThat(file).isExecutable();
        });
    }
}
