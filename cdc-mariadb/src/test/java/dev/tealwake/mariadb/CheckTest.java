package dev.tealwake.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.pipeline.Checkup;
import dev.tealwake.runtime.source.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

class CheckTest extends OnMariaDb {
    @BeforeEach
    void createTables() throws SQLException {
        database.execute(
                "CREATE TABLE item (id INT PRIMARY KEY, n INT); CREATE TABLE other (id INT); CREATE VIEW ids AS SELECT id FROM item");
    }

    private List<Finding> check() {
        try (Source source = open()) {
            return source.check();
        }
    }

    /** Runs each statement that the findings give. */
    private void follow(List<Finding> findings) throws SQLException {
        for (Finding finding : findings) {
            Matcher statement = Pattern.compile("(?i)run: (.*;)$").matcher(finding.text());
            if (statement.find()) {
                database.execute(statement.group(1));
            }
        }
    }

    @Test
    void saysWhyItPollsWithoutLoggingThatToo() throws SQLException {
        database.execute("REVOKE REPLICATION SLAVE, REPLICATION CLIENT ON *.* FROM " + database.name);
        List<Finding> findings = new ArrayList<>();
        Checkup.run(pipeline.settings(), folder, (heading, found) -> findings.addAll(found));
        assertThat(findings.toString()).contains("The binlog is not followed");
        assertThat(logs.text()).isEmpty();
    }

    @Test
    void listsEverythingAtOnceWithStatementsThatMendIt() throws SQLException {
        database.execute("""
REVOKE ALL PRIVILEGES, GRANT OPTION FROM ~; GRANT SELECT ON ids TO ~; GRANT INSERT ON other TO ~; GRANT SELECT (id) ON item TO ~;
SET GLOBAL binlog_format = MIXED, GLOBAL binlog_row_image = MINIMAL, GLOBAL binlog_expire_logs_seconds = 3600""".replace("~", database.name));
        List<Finding> findings;
        try {
            findings = check();
            follow(findings);
            assertThat(check()).containsExactly(Finding.note("Changes are captured from the binlog"));
        } finally {
            database.execute("SET GLOBAL binlog_format = ROW, GLOBAL binlog_row_image = FULL");
        }
        assertThat(findings)
                .filteredOn(Finding::isProblem)
                .singleElement()
                .asString()
                .contains("may not read other");
        assertThat(findings.toString())
                .contains(
                        "view ids is hidden",
                        "only some columns of item",
                        "by polling",
                        "binlog_format is MIXED",
                        "binlog_row_image is MINIMAL",
                        "may not read the binlog",
                        "kept for 60 minutes");
        catchUp();
        assertThat(pipeline.checkpoint().capture()).isEqualTo("binlog");
    }

    @Test
    void triesTheBinlogItselfAndNamesABrokenView() throws SQLException {
        database.execute("REVOKE REPLICATION SLAVE ON *.* FROM " + database.name + "; DROP TABLE item");
        assertThat(check().toString())
                .contains(
                        "ids cannot be read",
                        "by polling",
                        "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO `" + database.name + "`@`%`;");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "TEALWAKE_TEST_MYSQLD", matches = ".+")
    void pollsMySqlUntilTheUserMaySeeCommitsUnderWay() throws Exception {
        useDatabaseOn(TestDatabase.mySql());
        database.execute("CREATE TABLE item (id INT PRIMARY KEY); INSERT INTO item VALUES (1)");
        catchUp();
        assertThat(pipeline.checkpoint().capture()).isEqualTo("binlog");

        database.execute("INSERT INTO item VALUES (2); REVOKE PROCESS ON *.* FROM " + database.name);
        catchUp();
        assertThat(pipeline.checkpoint().capture()).isNotEqualTo("binlog");
        assertThat(logs.text()).contains("polling instead", "GRANT PROCESS ON *.* TO `" + database.name + "`@`%`;");

        follow(check());
        database.execute("DELETE FROM item WHERE id = 1");
        catchUp();
        assertThat(pipeline.checkpoint().capture()).isEqualTo("binlog");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "TEALWAKE_TEST_MYSQLD", matches = ".+")
    void mendsMySqlToo() throws Exception {
        useDatabaseOn(TestDatabase.mySql());
        database.execute("CREATE TABLE item (id INT); REVOKE REPLICATION SLAVE ON *.* FROM " + database.name);
        List<Finding> findings = check();
        assertThat(findings.toString()).contains("by polling");
        follow(findings);
        assertThat(check()).containsExactly(Finding.note("Changes are captured from the binlog"));
    }
}
