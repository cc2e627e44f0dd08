package dev.tealwake.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.source.ChangeLog;
import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.testkit.GeneratedTsql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckTest extends OnFakeDatabase {
    private List<Finding> check() {
        try (Source source = open()) {
            List<Finding> findings = source.check();
            findings.stream()
                    .map(finding -> finding.text().split("(?i)run(:| as sysadmin.*:)", -1))
                    .filter(parts -> parts.length > 1)
                    .forEach(parts -> GeneratedTsql.record(parts[1]));
            return findings;
        }
    }

    @Test
    void printsTheScriptThatEnablesCdc() {
        table("it'em", 0).add("notes", "ntext");
        database.capture.permitted = false;
        database.isolation = Isolation.SNAPSHOT;
        assertThat(check()).containsExactly(Finding.note("""
    Tables are polled, because:
      CDC is not enabled for the database
      the user may not read CDC's tables and progress, or see security policies
      no capture instance has all the columns of it'em
    To use CDC, run as sysadmin, with SQL Server Agent started:
      USE [Hire];
      EXEC sp_configure 'max text repl size', -1; RECONFIGURE;
      EXEC sys.sp_cdc_enable_db;
      GRANT SELECT ON SCHEMA::cdc TO [tealwake]; GRANT VIEW DATABASE STATE, VIEW DEFINITION TO [tealwake];
      EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'it''em', \
    @capture_instance = N'tealwake_101_3', @role_name = NULL, @supports_net_changes = 0;"""));
    }

    @Test
    void findsNoFaultWithExpressUnlessCdcIsDemanded() {
        table("item", 0);
        database.capture.express = true;
        assertThat(check())
                .noneMatch(Finding::isProblem)
                .extracting(Finding::text)
                .satisfiesExactly(
                        text -> assertThat(text)
                                .isEqualTo("Tables are polled, because this edition of SQL Server has no CDC"),
                        text -> assertThat(text).endsWith("SET ALLOW_SNAPSHOT_ISOLATION ON"));
        settings.put("capture", "CDC");
        assertThat(check())
                .containsExactly(Finding.problem("CDC is not ready, because this edition of SQL Server has no CDC"));
    }

    @Test
    void namesEachColumnThatCdcWouldGetWrong() {
        table("computed", 0).add(new NativeColumn(3, "total", "int", 4, 10, 0, true, false, true, false, false));
        table("chinese", 0).add(new NativeColumn(3, "word", "varchar", 4, 0, 0, true, false, false, true, false));
        table("keyless", 0).keyless().add("photo", "image");
        table("ledger", 0).add("Tran_Id", "int");
        database.tables.values().forEach(database.capture::enable);
        assertThat(check().get(0).text())
                .startsWith("Tables are polled")
                .contains("computed.total", "chinese.word", "keyless.photo", "ledger.Tran_Id")
                .doesNotContain("sysadmin");
    }

    @Test
    void asksNothingOfExcludedColumns() {
        FakeTable table = table("item", 1);
        database.capture.enable(table);
        table.add("anything", "sql_variant")
                .add(new NativeColumn(4, "total", "int", 4, 10, 0, false, false, true, false, false));
        settings.put("tables", Map.of("item", Map.of("exclude_columns", List.of("ANYTHING", "total"))));
        assertThat(check()).containsExactly(Finding.note("Changes are read through CDC"));
        assertThat(database.scans).containsExactly("SELECT TOP (0) [id], [name] FROM [dbo].[item]");
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null);
                ChangeLog log = source.follow(snapshot.position())) {
            assertThat(scan(snapshot, "item")).containsExactly("1|row|NULL|NULL");
            database.commit(() -> database.insert("item", 2, "new", "secret", 7));
            Heard heard = new Heard(name -> described(snapshot, name));
            log.read(heard, snapshot.latestPosition(), Duration.ZERO);
            assertThat(heard.lines).containsExactly("item: - > 2|new|NULL|NULL");
        }
    }

    @Test
    void listsUnreadableTablesAndAStoppedAgent() {
        table("forbidden", 0).failure = new SQLException("The SELECT permission was denied.", "S0005", 229);
        table("odd", 0).add("anything", "sql_variant");
        database.tables.values().forEach(database.capture::enable);
        assertThat(check())
                .extracting(Finding::text)
                .satisfiesExactly(
                        text -> assertThat(text).endsWith("GRANT SELECT ON [dbo].[forbidden] TO [tealwake]"),
                        text -> assertThat(text).startsWith("odd: The column anything is sql_variant"),
                        text -> assertThat(text).isEqualTo("Changes are read through CDC"));
        database.capture.running = false;
        assertThat(check().get(2).text()).startsWith("Tables are polled, because the capture job is not running");
    }
}
