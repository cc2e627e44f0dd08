package dev.tealwake.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.runtime.sink.TargetSink;
import dev.tealwake.runtime.topics.TopicNames;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import dev.tealwake.testkit.TestKafka;
import dev.tealwake.testkit.TestPipeline;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class ExistingFileTest extends OnDuckDb {
    @Test
    void keepsOtherTablesAndColumnTypesAndOrder() throws SQLException {
        edit("""
                CREATE TABLE theirs AS SELECT 42 AS answer;
                CREATE TABLE Price (note VARCHAR DEFAULT 'mine', AMOUNT DECIMAL(18,6), id BIGINT PRIMARY KEY);
                INSERT INTO price VALUES ('stale', 0, 99);
                CREATE VIEW their_view AS SELECT sum(amount) FROM price""");
        source.create("price", PRICE);
        source.put("price", 1, "1,5");
        assertThat(pipeline.once()).isEmpty();
        assertThat(columns("price")).isEqualTo("note VARCHAR, AMOUNT DECIMAL(18,6), id BIGINT");
        assertThat(query("FROM price, theirs, their_view")).containsExactly("mine|1.500000|1|42|1.500000");

        source.create("price", List.of(new Column("added", Kind.DATE), PRICE.get(0), PRICE.get(1)), List.of("id"));
        assertThat(pipeline.fullLoad()).isEmpty();
        assertThat(columns("price")).isEqualTo("note VARCHAR, AMOUNT DECIMAL(18,6), id BIGINT, added DATE");
    }

    @Test
    void setsAsideWhatANarrowerColumnWouldAlterUnlessItsTypeIsDeclared() throws SQLException {
        edit("CREATE TABLE price (id INT, amount DECIMAL(10,2), weight FLOAT, sold DATE, wide DECIMAL(10,2))");
        source.create(
                "price",
                List.of(
                        new Column("id", Kind.INTEGER),
                        new Column("amount", ColumnType.decimal(12, 4)),
                        new Column("weight", Kind.DOUBLE),
                        new Column("sold", Kind.TIMESTAMP),
                        new Column("wide", Kind.DECIMAL_TEXT)));
        LocalDateTime midnight = LocalDateTime.of(2024, 2, 29, 0, 0);
        source.put("price", 1, new BigDecimal("19.9900"), 0.1, midnight, "100.5000");
        source.put("price", 2, new BigDecimal("19.9950"), null, null, null);
        source.put("price", 3, null, 0.123456789012, null, null);
        source.put("price", 4, null, null, midnight.plusHours(9), null);
        source.put("price", 5, null, null, null, "100.5010");
        source.put("price", 6, null, null, null, "100.0000");
        assertThat(pipeline.once()).isEmpty();
        assertThat(query("SELECT id FROM price")).containsExactly("1", "6");
        assertThat(query("SELECT row_key, split_part(reason, '.', 1) FROM _tealwake.rejects"))
                .containsExactly(
                        "2|The value of amount would be rounded or cut as a DECIMAL(10,2)",
                        "3|The value of weight would be rounded or cut as a FLOAT",
                        "4|The value of sold would be rounded or cut as a DATE",
                        "5|The value of wide would be rounded or cut as a DECIMAL(10,2)");

        pipeline.sourceSettings().put("tables", Map.of("price", Map.of("types", Map.of("amount", "DECIMAL(10,2)"))));
        assertThat(pipeline.once()).isEmpty();
        assertThat(query("SELECT id, amount FROM price")).containsExactly("1|19.99", "2|20.00", "6|NULL");
    }

    @Test
    void setsAsideTextThatAColumnWouldAlter() throws SQLException {
        edit("CREATE TABLE price (id INT, amount DECIMAL(30,2), sold DATE)");
        source.create("price", List.of(PRICE.get(0), PRICE.get(1), new Column("sold", Kind.VARCHAR)));
        source.put("price", 1, "0019,990000", "2024-03-31 00:00:00");
        source.put("price", 2, "19,9950", "2024-03-31");
        source.put("price", 3, "12345678901234567890.0001", "2024-03-31");
        source.put("price", 4, "1", "2024-03-31 02:30:00");
        source.put("price", 5, " ", null);
        assertThat(pipeline.once()).isEmpty();
        assertThat(query("SELECT id, amount FROM price")).containsExactly("1|19.99", "5|NULL");
        assertThat(query("SELECT row_key FROM _tealwake.rejects WHERE reason LIKE '%rounded or cut%'"))
                .containsExactly("2", "3", "4");
    }

    @Test
    void takesEveryValueIntoAColumnThatLosesNothing() throws SQLException {
        edit("CREATE TABLE price (id INT, amount DOUBLE, sold TIMESTAMPTZ, opens TIME, flag TINYINT, code HUGEINT)");
        source.create(
                "price",
                List.of(
                        new Column("id", Kind.INTEGER),
                        new Column("amount", ColumnType.decimal(38, 20)),
                        new Column("sold", Kind.TIMESTAMP),
                        new Column("opens", Kind.INTERVAL),
                        new Column("flag", Kind.BOOLEAN),
                        new Column("code", Kind.BIGINT)));
        LocalDateTime sold = LocalDateTime.of(2024, 3, 31, 2, 30, 0, 1000);
        source.put("price", 1, new BigDecimal("19.99").setScale(20), sold, Duration.ofHours(9), true, Long.MAX_VALUE);
        assertThat(pipeline.once()).isEmpty();
        assertThat(query("SELECT row_count, rows_set_aside FROM sync_state")).containsExactly("1|0");
    }

    @Test
    void itsOwnTablesFollowTheSourcesOrderAndTypes() throws SQLException {
        source.create("price", PRICE);
        assertThat(pipeline.once()).isEmpty();
        source.create(
                "price",
                List.of(
                        new Column("id", Kind.BIGINT),
                        new Column("at", Kind.TIMESTAMPTZ),
                        new Column("total", Kind.VARCHAR)));
        assertThat(pipeline.once()).isEmpty();
        assertThat(columns("price")).isEqualTo("id BIGINT, at TIMESTAMP WITH TIME ZONE, total VARCHAR");
        source.drop("price");
        source.create("other", PRICE);
        assertThat(pipeline.once()).isEmpty();
        assertThat(query("SHOW TABLES")).containsExactly("other", "sync_state");
    }

    @Test
    void takesInTheLogThatAnotherWriterLeft() throws SQLException {
        edit("PRAGMA disable_checkpoint_on_shutdown; CREATE TABLE theirs AS SELECT 42");
        assertThat(folder.resolve("tenant.duckdb.wal")).exists();
        source.create("price", PRICE);
        assertThat(pipeline.once()).isEmpty();
        assertThat(query("FROM theirs")).containsExactly("42");
    }

    @Test
    void rebuildsAFileThatWasDeletedOrRestoredWhileRunning() throws Exception {
        source.create("price", PRICE);
        source.put("price", 1, "old");
        pipeline.start();
        awaitRows("FROM price", "1|old");
        Path backup = Files.copy(file, folder.resolve("backup"));
        source.put("price", 1, "new");
        awaitRows("FROM price", "1|new");

        Files.move(backup, file, StandardCopyOption.ATOMIC_MOVE);
        awaitRows("FROM price", "1|new");
        Files.delete(file);
        awaitRows("FROM price", "1|new");
    }

    @Test
    void refusesAnotherTenantsFileAndOneThatIsNoDatabase() throws Exception {
        source.create("price", PRICE);
        assertThat(pipeline.once()).isEmpty();
        TestPipeline other = new TestPipeline(folder, source, new DuckDbSinkType());
        other.sinkSettings().put("path", "tenant.duckdb");
        assertThat(other.once()).singleElement().asString().contains("holds the source " + pipeline.source());

        Files.writeString(file, "a letter, not a database");
        assertThat(pipeline.once()).singleElement().asString().contains("Cannot open", "move it away");
        assertThat(file).hasContent("a letter, not a database");
    }

    @Test
    void shutsOutASecondWriter() {
        source.create("price", PRICE);
        pipeline.start();
        awaitRows("SELECT status FROM sync_state", "success");
        assertThatThrownBy(
                        () -> ((TargetSink) pipeline.settings().sinks().get(0).sink()).open(pipeline.source()))
                .hasMessageContaining("Another Tealwake sink is writing");
    }

    @Test
    void aTableThatCannotBeWrittenFailsAloneAndSaysWhy() throws SQLException {
        edit("CREATE VIEW blocked AS SELECT 1 AS id");
        Stream.of("blocked", "price", "SYNC_STATE").forEach(table -> source.create(table, PRICE));
        source.put("price", 1, "x");
        assertThat(pipeline.once()).hasSize(2);
        assertThat(
                        query(
                                "SELECT table_name, status, row_count, last_synced_at IS NULL, last_error LIKE '%`name`%' FROM sync_state"))
                .containsExactly(
                        "SYNC_STATE|failed|0|true|true", "blocked|failed|0|true|true", "price|success|1|false|NULL");
    }

    @Test
    void aDryRunCountsDifferencesAndTouchesNothing() throws Exception {
        source.create("price", PRICE);
        IntStream.rangeClosed(1, 5).forEach(id -> source.put("price", id, "1"));
        assertThat(pipeline.dryRun())
                .singleElement()
                .asString()
                .endsWith("5 to insert, 0 to update, 0 to delete, 0 set aside");
        assertThat(folder).isEmptyDirectory();
        try (Admin admin = TestKafka.admin()) {
            assertThat(admin.listTopics().names().get())
                    .doesNotContain(TopicNames.DEFAULT.checkpoints(pipeline.source()));
        }

        pipeline.sourceSettings().put("tables", Map.of("price", Map.of("types", Map.of("amount", "INT"))));
        assertThat(pipeline.once()).isEmpty();
        source.delete("price", 1);
        source.put("price", 2, "2");
        source.put("price", 3, "1,0");
        source.put("price", 6, "6");
        source.put("price", 7, "seven");
        byte[] before = Files.readAllBytes(file);
        assertThat(pipeline.dryRun())
                .singleElement()
                .asString()
                .endsWith("1 to insert, 1 to update, 1 to delete, 1 set aside");
        assertThat(file).hasBinaryContent(before);
    }
}
