package dev.tealwake.bench.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tealwake.ducklake.NewFile;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.duckdb.DuckDBConnection;

/** DuckDB's own {@code COPY}s to S3, side by side on connections that stay open. It writes no catalog. */
public final class ParallelCopies {
    private final String prefix;
    private final Connection engine;
    private final Map<String, String> queries = new LinkedHashMap<>();
    private final Map<String, Connection> connections = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private ParallelCopies(String[] arguments) throws SQLException {
        prefix = arguments[2];
        Properties settings = new Properties();
        settings.putAll(Map.of("allow_unsigned_extensions", "true", "autoinstall_known_extensions", "false"));
        engine = DriverManager.getConnection("jdbc:duckdb:", settings);
        execute(
                engine,
                "LOAD '" + arguments[0] + "'; CREATE SECRET (TYPE s3, KEY_ID '" + System.getenv("AWS_ACCESS_KEY_ID")
                        + "', SECRET '" + System.getenv("AWS_SECRET_ACCESS_KEY") + "', ENDPOINT '"
                        + URI.create(arguments[1]).getAuthority() + "', USE_SSL false, URL_STYLE 'path')");
        for (int i = 3; i < arguments.length; i += 2) {
            queries.put(arguments[i], arguments[i + 1]);
            connections.put(arguments[i], engine.unwrap(DuckDBConnection.class).duplicate());
        }
    }

    /** Takes httpfs's file, the endpoint, the prefix, and pairs of table and query. It answers each line with one. */
    public static void main(String[] arguments) throws Exception {
        ParallelCopies copies = new ParallelCopies(arguments);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] parts = request.split(" ", 2);
            System.out.println(
                    switch (parts[0]) {
                        case "load" ->
                            execute(copies.engine, "CREATE OR REPLACE TABLE __base AS FROM '" + parts[1] + "'");
                        case "write" -> copies.write();
                        default -> copies.query(parts[1]);
                    });
        }
        copies.threads.shutdown();
    }

    private String write() throws Exception {
        List<Future<Boolean>> copies = new ArrayList<>();
        queries.forEach((table, query) -> copies.add(threads.submit(() -> execute(
                requireNonNull(connections.get(table)),
                "COPY (" + query + ") TO '" + prefix + table + "/" + UUID.randomUUID() + ".parquet' ("
                        + NewFile.ENCODING + ")"))));
        for (Future<Boolean> copy : copies) {
            copy.get();
        }
        return "written";
    }

    private String query(String sql) throws SQLException {
        for (String table : queries.keySet()) {
            execute(engine, "CREATE OR REPLACE VIEW " + table + " AS FROM '" + prefix + table + "/*.parquet'");
        }
        try (Statement statement = engine.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            StringJoiner cells = new StringJoiner("|");
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                cells.add(row.getString(i));
            }
            return cells.toString();
        }
    }

    private static boolean execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql);
        }
    }
}
