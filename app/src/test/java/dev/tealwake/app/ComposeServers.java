package dev.tealwake.app;

import static dev.tealwake.testkit.Waiting.eventually;

import dev.tealwake.app.ComposeFile.Service;
import dev.tealwake.broker.EmbeddedBroker;
import dev.tealwake.broker.FreePort;
import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.testkit.Rows;
import dev.tealwake.testkit.TealwakeProcess;
import dev.tealwake.testkit.TestFolders;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/** The compose file's servers, on loopback and set up as it says. One MariaDB also stands in for MySQL. */
final class ComposeServers implements AutoCloseable {
    private final Map<String, String> addresses = new HashMap<>();
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final ComposeFile compose;
    private final Path folder;
    private LocalServer mariaDb;

    ComposeServers(ComposeFile compose, Path folder) {
        this.compose = compose;
        this.folder = folder;
    }

    static int freePort() throws IOException {
        try (ServerSocket free = FreePort.reserve()) {
            return free.getLocalPort();
        }
    }

    void start() throws IOException, SQLException {
        for (String address : List.of("kafka:9092", "localhost:9093", "s3:9000")) {
            addresses.put(address, "127.0.0.1:" + freePort());
        }
        addresses.put("0.0.0.0:9000", addresses.get("s3:9000"));
        startKafka(compose.service("kafka"));
        startS3(compose.service("s3").environment());
        startMariaDb(compose.service("mariadb"), compose.service("mysql").environment());
        startPostgres(compose.service("postgres").environment());
        for (String server : List.of("kafka:9092", "s3:9000")) {
            eventually(() -> new Socket(
                            InetAddress.getLoopbackAddress(),
                            URI.create("//" + addresses.get(server)).getPort())
                    .close());
        }
    }

    /** The text with each of the compose network's addresses replaced. */
    String local(String text) {
        String result = text;
        for (Map.Entry<String, String> address : addresses.entrySet()) {
            result = result.replace(address.getKey(), address.getValue());
        }
        return result;
    }

    List<String> select(String query) throws SQLException {
        try (Connection connection = mariaDb.connect("")) {
            return Rows.select(connection, query);
        }
    }

    Path bucket() {
        return folder.resolve("s3/lake");
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable server : started) {
            server.close();
        }
    }

    /** The image makes a property of each variable in this way. */
    private void startKafka(Service kafka) throws IOException {
        Map<String, String> variables = kafka.environment();
        variables.put("KAFKA_LOG_DIRS", "kafka");
        Files.write(
                folder.resolve("kafka.properties"),
                variables.entrySet().stream()
                        .map(variable -> variable.getKey()
                                        .substring("KAFKA_".length())
                                        .toLowerCase(Locale.ROOT)
                                        .replace('_', '.')
                                + "=" + local(variable.getValue()))
                        .toList());
        EmbeddedBroker.format(
                folder.resolve("kafka"),
                Integer.parseInt(variables.get("KAFKA_NODE_ID")),
                Uuid.randomUuid().toString());
        started.push(TealwakeProcess.ofClass("kafka.Kafka", folder, "kafka.properties"));
    }

    private void startS3(Map<String, String> variables) throws IOException {
        Files.createDirectories(bucket());
        Files.write(
                folder.resolve("s3.properties"),
                List.of(
                        "s3proxy.endpoint=" + local(variables.get("S3PROXY_ENDPOINT")),
                        "s3proxy.authorization=aws-v2-or-v4",
                        "s3proxy.identity=" + variables.get("S3PROXY_IDENTITY"),
                        "s3proxy.credential=" + variables.get("S3PROXY_CREDENTIAL"),
                        "jclouds.provider=filesystem-nio2",
                        "jclouds.identity=unused",
                        "jclouds.credential=unused",
                        "jclouds.filesystem.basedir=" + bucket().getParent()));
        Process server = new ProcessBuilder(
                        ComposeServices.JAVA,
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        TestFolders.project().resolve("app/target/s3proxy.jar").toString(),
                        "--properties",
                        "s3.properties")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("s3.log").toFile())
                .start();
        started.push(() -> server.destroyForcibly().waitFor());
    }

    private void startMariaDb(Service service, Map<String, String> mySql) throws IOException, SQLException {
        mariaDb = LocalServer.mariaDb(folder.resolve("mariadb"), service.list("command"));
        started.push(mariaDb);
        String address = URI.create(mariaDb.url("").substring("jdbc:".length())).getAuthority();
        addresses.putAll(Map.of("mariadb:3306", address, "mysql:3306", address));
        mariaDb.execute("", """
    GRANT ALL ON *.* TO root@'127.0.0.1' IDENTIFIED BY '%s';
    CREATE DATABASE %s;
    GRANT ALL ON %<s.* TO %s@'127.0.0.1' IDENTIFIED BY '%s'""".formatted(
                        service.environment().get("MARIADB_ROOT_PASSWORD"),
                        mySql.get("MYSQL_DATABASE"),
                        mySql.get("MYSQL_USER"),
                        mySql.get("MYSQL_PASSWORD")));
    }

    private void startPostgres(Map<String, String> variables) throws IOException, SQLException {
        EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                .setPGStartupWait(Duration.ofMinutes(1))
                .start();
        started.push(postgres);
        addresses.put("postgres:5432", "127.0.0.1:" + postgres.getPort());
        try (Connection connection = postgres.getPostgresDatabase().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE USER " + variables.get("POSTGRES_USER"));
            statement.execute(
                    "CREATE DATABASE " + variables.get("POSTGRES_DB") + " OWNER " + variables.get("POSTGRES_USER"));
        }
    }
}
