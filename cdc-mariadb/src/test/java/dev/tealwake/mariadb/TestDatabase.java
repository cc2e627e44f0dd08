package dev.tealwake.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.testkit.MemorySink;
import dev.tealwake.testkit.PlainSelect;
import dev.tealwake.testkit.Rows;
import dev.tealwake.testkit.TestKafka;
import dev.tealwake.testkit.TestServers;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A fresh database on a real server, with a user who has only the documented privileges. */
final class TestDatabase {
    final LocalServer server;
    final String name;

    TestDatabase(LocalServer server) throws SQLException {
        this(server, TestKafka.uniqueName("db"));
    }

    TestDatabase(LocalServer server, String name) throws SQLException {
        this.server = server;
        this.name = name;
        server.execute(
                "",
                "CREATE DATABASE %1$s; CREATE USER %1$s IDENTIFIED BY 'secret'; GRANT SELECT, SHOW VIEW ON %1$s.* TO %1$s; GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO %1$s"
                        .formatted(name));
        try (Connection connection = server.connect(name)) {
            if (!Login.isMariaDb(connection)) {
                server.execute("", "GRANT PROCESS ON *.* TO " + name);
            }
        }
    }

    /** Its zone is neither UTC nor the JVM's. */
    static LocalServer mariaDb() throws IOException {
        return TestServers.mariaDb(
                List.of("--log-bin=binlog", "--binlog-format=ROW", "--default-time-zone=-03:30", "--ssl"));
    }

    static LocalServer mariaDbWithoutBinlog() throws IOException {
        return TestServers.mariaDb(List.of());
    }

    static LocalServer mySql() throws IOException {
        return TestServers.mySql(List.of("--default-time-zone=-03:30"));
    }

    Map<String, Object> settings() {
        return Map.of("url", server.url(name), "user", name, "password", "secret");
    }

    void execute(String script) throws SQLException {
        server.execute(name, script);
    }

    List<String> select(String query) throws SQLException {
        try (Connection connection = server.connect(name)) {
            return Rows.select(connection, query);
        }
    }

    /** Asserts that the sink has exactly the database's tables and views, each equal to SELECT. */
    void assertEqualTo(MemorySink sink) throws SQLException {
        MemorySink.State state = sink.state();
        try (Connection connection = server.connect(name)) {
            assertThat(state.rows().keySet())
                    .containsExactlyInAnyOrderElementsOf(Rows.select(connection, "SHOW TABLES"));
            for (String table : state.rows().keySet()) {
                assertThat(state.columns(table))
                        .as(table)
                        .hasSameSizeAs(Rows.select(connection, "SHOW COLUMNS FROM " + Sql.quote(table)));
                assertThat(state.lines(table))
                        .as(table)
                        .isEqualTo(PlainSelect.lines(connection, table, state.columns(table)));
            }
        }
    }
}
