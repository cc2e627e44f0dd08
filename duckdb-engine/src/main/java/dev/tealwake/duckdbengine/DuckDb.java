package dev.tealwake.duckdbengine;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.PipelineException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** A connection to a private DuckDB engine, which downloads nothing. For one thread. */
public final class DuckDb implements AutoCloseable {
    /** A statement failed. */
    public static final class StatementException extends PipelineException {
        private static final long serialVersionUID = 1;

        StatementException(SQLException cause) {
            // The driver may put a line of its own first, and the statement last.
            super(
                    String.valueOf(cause.getMessage())
                            .replaceFirst("^.*pending query result\\s+Error: ", "")
                            .lines()
                            .findFirst()
                            .orElse(""),
                    cause);
        }

        /** Whether the fault lies in what was asked, and not with the disk, the memory or the engine. */
        public boolean isAboutTheStatement() {
            return Stream.of(
                            "Catalog",
                            "Binder",
                            "Parser",
                            "Conversion",
                            "Constraint",
                            "Dependency",
                            "Not implemented",
                            "Out of Range")
                    .anyMatch(kind -> String.valueOf(getMessage()).contains(kind + " Error"));
        }
    }

    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    private static final int PAGE = 10_000;

    private final DuckDBConnection connection;

    /** Work that does not fit in memory spills into {@code scratch}. */
    public DuckDb(Path scratch) {
        this(connect(scratch));
        execute("SET GLOBAL TimeZone = 'UTC'");
    }

    private DuckDb(DuckDBConnection connection) {
        this.connection = connection;
    }

    /** An engine for passing work. DuckDB makes its scratch folder only if it has to spill, and removes it again. */
    public static DuckDb temporary() {
        return new DuckDb(Path.of(System.getProperty("java.io.tmpdir"), "tealwake-" + UUID.randomUUID()));
    }

    /** Another connection to this engine, for another thread, which may also be the caller. */
    public DuckDb duplicate() {
        try {
            return new DuckDb(connection.duplicate().unwrap(DuckDBConnection.class));
        } catch (SQLException e) {
            throw new StatementException(e);
        }
    }

    private static DuckDBConnection connect(Path scratch) {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false",
                "memory_limit",
                "1GB",
                // With more, the calling thread spins while another works, which took a fifth of a load's CPU time.
                "threads",
                "1",
                // Each engine, and so each tenant, would start four for every core. They make nothing here faster.
                "async_threads",
                "0",
                // The direct way to S3 is tested on DuckDB 1.5, which has no such threads.
                "jdbc_ignore_unsupported_options",
                "true",
                "temp_directory",
                scratch.toString()));
        try {
            return DriverManager.getConnection("jdbc:duckdb:", settings).unwrap(DuckDBConnection.class);
        } catch (SQLException e) {
            throw new StatementException(e);
        }
    }

    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public static String literal(@Nullable String text) {
        return text == null ? "NULL" : "'" + text.replace("'", "''").replace('\0', ' ') + "'";
    }

    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new StatementException(e);
        }
    }

    /** Returns how many rows it inserted or deleted. */
    public long update(String sql) {
        try (Statement statement = connection.createStatement()) {
            return statement.executeLargeUpdate(sql);
        } catch (SQLException e) {
            throw new StatementException(e);
        }
    }

    /** Runs a statement that reads the rows, once, under the name {@code arrow_rows}. */
    public void execute(String sql, ArrowRows rows) {
        try (ArrowArrayStream stream = rows.export()) {
            connection.registerArrowStream("arrow_rows", stream);
            try {
                execute(sql);
            } finally {
                if (stream.snapshot().release != 0) {
                    stream.release();
                }
            }
        }
    }

    /** Keeps the rows as {@code temp.staged}, for statements that read them more than once. */
    public void stage(ArrowRows rows) {
        execute("CREATE OR REPLACE TEMP TABLE staged AS FROM arrow_rows", rows);
    }

    /** Every row as text, with the empty text for NULL. */
    public List<List<String>> rows(String query) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<String>> rows = new ArrayList<>();
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= width; i++) {
                    row.add(requireNonNullElse(result.getString(i), ""));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new StatementException(e);
        }
    }

    /** Reads the one row that a statement returns. */
    public <T> T first(String statement, RowMapper<T> mapper) {
        try (Statement running = connection.createStatement();
                ResultSet result = running.executeQuery(statement)) {
            result.next();
            return mapper.map(result);
        } catch (SQLException e) {
            throw new StatementException(e);
        }
    }

    public long count(String from) {
        return Long.parseLong(rows("SELECT count(*) FROM " + from).get(0).get(0));
    }

    /** The types of a relation's columns, in order. */
    public Map<String, String> describe(String from) {
        Map<String, String> types = new LinkedHashMap<>();
        rows("DESCRIBE FROM " + from).forEach(column -> types.put(column.get(0), column.get(1)));
        return types;
    }

    /** Passes on the rows of a query that may not fit in memory, as {@link #rows} gives them. */
    public void forEach(String query, Consumer<List<String>> each) {
        execute("CREATE OR REPLACE TEMP TABLE paged AS SELECT row_number() OVER (), * FROM (" + query + ")");
        long count = count("temp.paged");
        for (long first = 1; first <= count; first += PAGE) {
            rows("FROM temp.paged WHERE #1 BETWEEN " + first + " AND " + (first + PAGE - 1))
                    .forEach(row -> each.accept(row.subList(1, row.size())));
        }
        execute("DROP TABLE temp.paged");
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new StatementException(e);
        }
    }
}
