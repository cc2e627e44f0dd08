package dev.tealwake.localmariadb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A MariaDB or MySQL server in a folder of its own, on a free loopback port, with a generated password. */
public final class LocalServer implements AutoCloseable {
    public static final String ADMIN = "admin";
    public static final List<String> ROW_BINLOG = List.of("--log-bin=binlog", "--binlog-format=ROW");

    private final Installation installation;
    private final String scheme;
    private final Path folder;
    private final List<String> options;
    private final String password = UUID.randomUUID().toString();
    private final int port;
    private final Thread stopAtExit = new Thread(this::stop);
    private volatile @Nullable Process process;

    private LocalServer(Installation installation, String scheme, Path folder, List<String> options)
            throws IOException {
        this.installation = installation;
        this.scheme = scheme;
        this.folder = Files.createDirectories(folder).toAbsolutePath();
        this.options = options;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    /** Starts MariaDB, on the data that the folder already holds, if any. */
    public static LocalServer mariaDb(Path folder, List<String> options) throws IOException {
        // Making a key for TLS takes longer than the rest of a start. The option --ssl brings it back.
        List<String> all =
                Stream.concat(Stream.of("--skip-ssl"), options.stream()).toList();
        return new LocalServer(Installation.mariaDb(), "mariadb", folder, all).start();
    }

    public static LocalServer mySql(Path mysqld, Path folder, List<String> options) throws IOException {
        List<String> all =
                Stream.concat(Stream.of("--mysqlx=OFF"), options.stream()).toList();
        return new LocalServer(Installation.mySql(mysqld), "mysql", folder, all).start();
    }

    public String url(String database) {
        return "jdbc:" + scheme + "://127.0.0.1:" + port + "/" + database;
    }

    /** The password of {@link #ADMIN}, who may do anything. */
    public String password() {
        return password;
    }

    public Connection connect(String database) throws SQLException {
        String options =
                scheme.equals("mariadb") ? "?allowMultiQueries=true&sslMode=disable" : "?allowMultiQueries=true";
        return DriverManager.getConnection(url(database) + options, ADMIN, password);
    }

    /** Runs a script on one connection. Like the command-line client, it understands {@code DELIMITER}. */
    public void execute(String database, String script) throws SQLException {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            Matcher change = Pattern.compile("(?m)^DELIMITER (\\S+)\\s*$|\\z").matcher(script);
            String delimiter = ";";
            for (int start = 0; change.find(); start = change.end()) {
                String part = script.substring(start, change.start());
                // The server itself tells where a statement with semicolons in its body ends.
                String sql = delimiter.equals(";") ? part : part.replace(delimiter, ";");
                if (!sql.isBlank()) {
                    boolean more = statement.execute(sql.strip());
                    while (more || statement.getUpdateCount() != -1) {
                        more = statement.getMoreResults();
                    }
                }
                delimiter = requireNonNullElse(change.group(1), ";");
            }
        }
    }

    /** Starts the server again after {@link #stop}, on the same port. */
    public LocalServer start() throws IOException {
        Path data = dataFolder();
        if (!Files.isDirectory(data.resolve("mysql"))) {
            Process initialize = launch(installation.initialize(), List.of("--datadir=" + data));
            if (initialize.onExit().join().exitValue() != 0) {
                throw failure();
            }
        }
        // The installer's root accounts may have no password.
        Path setup = Files.createTempFile(folder, "setup", ".sql");
        Files.writeString(setup, """
                SET sql_log_bin = 0;
                DROP USER IF EXISTS 'root'@'localhost', 'root'@'127.0.0.1', 'root'@'::1', 'admin'@'127.0.0.1';
                CREATE USER 'admin'@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO 'admin'@'127.0.0.1' WITH GRANT OPTION;
                """.formatted(password));
        List<String> arguments = new ArrayList<>(List.of(
                "--no-defaults",
                "--datadir=" + data,
                "--init-file=" + setup,
                "--user=" + System.getProperty("user.name"),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=server.sock",
                "--skip-name-resolve",
                "--server-id=1",
                "--character-set-server=utf8mb4",
                "--max-allowed-packet=256M",
                "--innodb-flush-log-at-trx-commit=2",
                "--sync-binlog=0"));
        arguments.addAll(options);
        Process started = launch(List.of(installation.server().toString()), arguments);
        process = started;
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
        Runtime.getRuntime().addShutdownHook(stopAtExit);
        try {
            awaitConnections(started);
        } finally {
            Files.delete(setup);
        }
        return this;
    }

    /** Leaves stopping the server to {@link #close}, for a program that still needs it while it shuts down. */
    public LocalServer outliveShutdownHooks() {
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
        return this;
    }

    public void stop() {
        Process running = process;
        if (running != null) {
            running.destroy();
            running.onExit().join();
        }
    }

    /** Ends the server as a crash would. */
    public void kill() {
        requireNonNull(process).destroyForcibly().onExit().join();
    }

    public Path dataFolder() {
        return folder.resolve("data");
    }

    @Override
    public void close() {
        stop();
    }

    private void awaitConnections(Process server) throws IOException {
        Instant giveUp = Instant.now().plusSeconds(120);
        while (server.isAlive() && Instant.now().isBefore(giveUp)) {
            try {
                connect("").close();
                return;
            } catch (SQLException e) {
                LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
        }
        stop();
        throw failure();
    }

    private Process launch(List<String> command, List<String> arguments) throws IOException {
        ProcessBuilder launcher = new ProcessBuilder(
                        Stream.concat(command.stream(), arguments.stream()).toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("server.log").toFile());
        // A starting server deletes the temporary tables that it finds, whichever server they belong to.
        launcher.environment().put("TMPDIR", folder.toString());
        return launcher.start();
    }

    private IOException failure() throws IOException {
        return new IOException(
                "The database server did not start:\n" + Files.readString(folder.resolve("server.log"), ISO_8859_1));
    }
}
