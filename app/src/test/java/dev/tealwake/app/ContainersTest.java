package dev.tealwake.app;

import static dev.tealwake.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.testkit.DuckDbFile;
import dev.tealwake.testkit.TealwakeProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.JdbcDatabaseContainer;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.mssqlserver.MSSQLServerContainer;
import org.testcontainers.mysql.MySQLContainer;

/** MySQL's binlog to a mirror on SQL Server, and that through CDC to DuckDB, on the compose file's images. */
@EnabledIf(value = "hasDocker", disabledReason = "needs Docker")
class ContainersTest {
    @TempDir
    Path folder;

    static boolean hasDocker() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void carriesChangesThroughBothLogs() throws Exception {
        ComposeFile compose = new ComposeFile("docker-compose.yml");
        try (KafkaContainer kafka = new KafkaContainer(compose.service("kafka").text("image"));
                MySQLContainer mySql =
                        new MySQLContainer(compose.service("mysql").text("image"));
                MSSQLServerContainer sqlServer =
                        new MSSQLServerContainer(compose.service("sqlserver").text("image"))) {
            sqlServer.acceptLicense().withEnv("MSSQL_AGENT_ENABLED", "true");
            Startables.deepStart(kafka, mySql, sqlServer).join();
            Files.writeString(folder.resolve("tealwake.yaml"), """
  kafka: {bootstrap_servers: "%s"}
  sources:
    store: {type: mysql, url: "%s", user: root, password: "%s"}
    copy: {type: sqlserver, url: &sqlserver "%s;databaseName=Store", user: sa, password: &sa "%s", capture: cdc}
  sinks:
    mirror: {type: mirror, from: [store], url: *sqlserver, user: sa, password: *sa}
    files: {type: duckdb, from: [copy], path: copy.duckdb}
  """.formatted(
                            kafka.getBootstrapServers().replace("PLAINTEXT://", ""),
                            mySql.getJdbcUrl(),
                            mySql.getPassword(),
                            sqlServer.getJdbcUrl(),
                            sqlServer.getPassword()));
            execute(
                    mySql,
                    "CREATE TABLE item (id INT PRIMARY KEY, price DECIMAL(10,2))",
                    "INSERT INTO item VALUES (1, 1.50), (2, NULL), (3, 3)");
            TealwakeProcess.run(folder, 0, "run", "--once", "--only", "store,mirror");

            // What `check` prints is what a user would run, once the Agent has started.
            eventually(
                    () -> execute(
                            sqlServer,
                            "IF NOT EXISTS (SELECT 1 FROM sys.dm_server_services WHERE servicename LIKE N'SQL Server Agent%' AND status = 4) THROW 50000, 'No Agent', 1"));
            execute(
                    sqlServer,
                    TealwakeProcess.run(folder, 1, "check")
                            .lines()
                            .map(String::strip)
                            .filter(line -> line.matches("(USE|EXEC|GRANT) .*;"))
                            .toArray(String[]::new));
            eventually(
                    () -> assertThat(TealwakeProcess.run(folder, 0, "check")).contains("Changes are read through CDC"));
            assertThat(liveItems()).containsExactly("1|1.50", "2|NULL", "3|3.00");

            execute(mySql, "UPDATE item SET price = 2 WHERE id = 2", "DELETE FROM item WHERE id = 3");
            TealwakeProcess.run(folder, 0, "run", "--once", "--only", "store,mirror");
            assertThat(liveItems()).containsExactly("1|1.50", "2|2.00");
            TealwakeProcess.run(folder, 0, "verify");
        }
    }

    private List<String> liveItems() throws Exception {
        TealwakeProcess.run(folder, 0, "run", "--once", "--only", "copy,files");
        return DuckDbFile.query(
                folder.resolve("copy.duckdb"),
                "SELECT id, CAST(price AS VARCHAR) FROM item WHERE NOT _sync_is_deleted");
    }

    private static void execute(JdbcDatabaseContainer<?> server, String... statements) throws SQLException {
        try (Connection connection = server.createConnection("");
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
