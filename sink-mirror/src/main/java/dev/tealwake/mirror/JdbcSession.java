package dev.tealwake.mirror;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session on a real server. */
final class JdbcSession implements Session {
    private static final Logger LOG = LoggerFactory.getLogger(JdbcSession.class);
    private static final Set<Integer> BINARY = Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);
    private static final int PING_SECONDS = 10;
    private static final int FETCH_ROWS = 50;

    private interface Call<T> {
        T run() throws SQLException;
    }

    private interface Action {
        void run() throws SQLException;
    }

    private final Connection connection;
    private final Dialect dialect;

    JdbcSession(Connection connection, Dialect dialect) {
        this.connection = connection;
        this.dialect = dialect;
        try {
            act(() -> connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED));
            dialect.sessionSettings().forEach(this::execute);
        } catch (SqlFailure e) {
            close();
            throw e;
        }
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public long execute(String sql, @Nullable Object... parameters) {
        return call(() -> {
            try (Statement statement = statement(sql, parameters)) {
                return statement instanceof PreparedStatement prepared && parameters.length > 0
                        ? prepared.executeLargeUpdate()
                        : statement.executeLargeUpdate(sql);
            }
        });
    }

    @Override
    public List<Result> query(String sql, @Nullable Object... parameters) {
        return call(() -> {
            try (Statement statement = statement(sql, parameters);
                    ResultSet rows = statement instanceof PreparedStatement prepared && parameters.length > 0
                            ? prepared.executeQuery()
                            : statement.executeQuery(sql)) {
                List<Result> results = new ArrayList<>();
                while (rows.next()) {
                    results.add(read(rows));
                }
                return results;
            }
        });
    }

    @Override
    public void forEach(String query, Consumer<Result> each) {
        act(() -> {
            try (Statement statement = statement(query, new Object[0])) {
                // Connector/J streams only when given this size, which the other drivers refuse.
                statement.setFetchSize(
                        connection.getMetaData().getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : FETCH_ROWS);
                try (ResultSet rows = statement.executeQuery(query)) {
                    while (rows.next()) {
                        each.accept(read(rows));
                    }
                }
            }
        });
    }

    @Override
    public void load(ScratchTable table, List<@Nullable Object[]> rows) {
        if (dialect instanceof SqlServerDialect) {
            act(() -> new BulkRows(table, rows).copyTo(connection));
        } else if (call(() -> MariaDbBulkRows.isOfferedBy(connection))) {
            act(() -> new MariaDbBulkRows(table, rows).copyTo(connection));
        } else {
            insert(table.name(), table.columnNames(), rows);
        }
    }

    @Override
    public void begin() {
        act(() -> connection.setAutoCommit(false));
    }

    @Override
    public void commit() {
        act(() -> {
            connection.commit();
            connection.setAutoCommit(true);
        });
    }

    @Override
    public void rollback() {
        act(() -> {
            if (!connection.getAutoCommit()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        });
    }

    @Override
    public Runnable savepoint(String name) {
        Savepoint savepoint = call(() -> connection.setSavepoint(name));
        return () -> act(() -> connection.rollback(savepoint));
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.debug("The connection was already broken", e);
        }
    }

    /** Plain unless there are parameters: SQL Server forgets settings and temporary tables after a prepared one. */
    private Statement statement(String sql, @Nullable Object[] parameters) throws SQLException {
        if (parameters.length == 0) {
            Statement plain = connection.createStatement();
            plain.setEscapeProcessing(false);
            return plain;
        }
        PreparedStatement prepared = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            prepared.setObject(i + 1, parameters[i]);
        }
        return prepared;
    }

    private static Result read(ResultSet row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            values.add(BINARY.contains(row.getMetaData().getColumnType(i)) ? row.getBytes(i) : row.getString(i));
        }
        return new Result(values);
    }

    private void act(Action action) {
        call(() -> {
            action.run();
            return true;
        });
    }

    private <T> T call(Call<T> call) {
        try {
            return call.run();
        } catch (SQLException e) {
            SqlFailure failure = SqlFailure.of(e, dialect);
            throw isAlive()
                    ? failure
                    : new SqlFailure(SqlFailure.Blame.CONNECTION, "The connection was lost: " + failure.getMessage());
        }
    }

    private boolean isAlive() {
        try {
            return connection.isValid(PING_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }
}
