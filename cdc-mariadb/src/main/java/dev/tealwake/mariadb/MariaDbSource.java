package dev.tealwake.mariadb;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.source.ChangeLog;
import dev.tealwake.runtime.source.Selection;
import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.source.SourceTable;
import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.schemas.Row;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One MariaDB or MySQL database. Each snapshot takes a fresh connection, so none is kept idle to time out. */
final class MariaDbSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(MariaDbSource.class);

    private static final Duration SERVER_CHECK = Duration.ofSeconds(15);

    private final String name;
    private final Login login;
    private final Selection selection;
    private final Charsets charsets = new Charsets();
    private final ColumnCodecs codecs;
    private final String tlsVersion;
    private final Map<String, String> server;
    private final Grants grants;
    private final List<String> obstacles;
    private volatile boolean polling;
    private boolean explained;
    private Deadline nextServerCheck = Deadline.after(SERVER_CHECK);
    private volatile Catalog catalog;
    private volatile boolean closed;
    private volatile @Nullable Connection viewConnection;

    MariaDbSource(String name, Login login, Selection selection) {
        this.name = name;
        this.login = login;
        this.selection = selection;
        codecs = new ColumnCodecs(selection, charsets);
        try (Connection connection = login.connect()) {
            server = identify(connection);
            catalog = new CatalogReader(connection).read();
            tlsVersion = Sql.variables(connection, "SHOW SESSION STATUS LIKE 'Ssl_version'")
                    .getOrDefault("Ssl_version", "");
            grants = Grants.of(connection);
            obstacles = new BinlogCheck(connection).obstacles(catalog.database());
            polling = !obstacles.isEmpty();
        } catch (SQLException e) {
            throw login.failure(e);
        }
    }

    @Override
    public String origin() {
        return login.toString();
    }

    @Override
    public List<Finding> check() {
        try (Connection connection = connect()) {
            return new SourceCheck(connection, catalog, selection)
                    .findings(position -> openBinlog(position).close());
        } catch (SQLException e) {
            return List.of(Finding.problem(PipelineException.describe(login.failure(e))));
        }
    }

    @Override
    public void logNotes() {
        if (!explained) {
            explained = true;
            obstacles.forEach(this::logPolling);
        }
    }

    @Override
    public Snapshot snapshot(@Nullable LogPosition notBefore) {
        try {
            Connection connection = connect();
            try {
                return snapshot(connection, notBefore);
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw login.failure(e);
        }
    }

    /** A catalog that reads the same before and after the snapshot begins is the catalog at its position. */
    private Snapshot snapshot(Connection connection, @Nullable LogPosition notBefore) throws SQLException {
        while (true) {
            long time = System.currentTimeMillis();
            ReadView view = null;
            if (polling) {
                ReadView.begin(connection);
            } else {
                view = ReadView.open(connection, notBefore);
            }
            Catalog before = catalog;
            Catalog after = new CatalogReader(connection).read();
            charsets.learn(connection, after);
            if (after.equals(before)) {
                return new MariaDbSnapshot(connection, login, before, codecs, selection, view, time);
            }
            catalog = after;
        }
    }

    @Override
    public @Nullable ChangeLog follow(LogPosition from) {
        try {
            return openBinlog(from);
        } catch (DebeziumStream.RefusedException e) {
            polling = true;
            logPolling(BinlogCheck.withRemedy(String.valueOf(e.getMessage()), grants));
            return null;
        }
    }

    @Override
    public void scanView(SourceTable view, LogPosition notBefore, Consumer<Row> rows) {
        Catalog.Table table = catalog.tables().get(view.name());
        if (table == null || !codecs.describe(table).equals(view)) {
            throw new TableException("It has just been altered, and will be read again");
        }
        try (Connection connection = connect()) {
            viewConnection = connection;
            if (closed) {
                throw new CancellationException();
            }
            ReadView.open(connection, notBefore);
            new TableScan(connection, login, table, codecs.of(table)).run(List.of(), rows);
        } catch (SQLException e) {
            throw login.failure(e);
        } finally {
            viewConnection = null;
        }
    }

    /** The server checks privileges first, so it says "no such table" only if that is so. */
    @Override
    public boolean wasDropped(String table) {
        try (Connection connection = connect()) {
            Sql.rows(connection, "SELECT 1 FROM " + Sql.quote(table) + " LIMIT 0");
            return false;
        } catch (SQLException e) {
            if (e.getErrorCode() == TableScan.NO_SUCH_TABLE || e.getErrorCode() == TableScan.ACCESS_DENIED) {
                return e.getErrorCode() == TableScan.NO_SUCH_TABLE;
            }
            throw login.failure(e);
        }
    }

    @Override
    public void close() {
        closed = true;
        Connection scanning = viewConnection;
        if (scanning != null) {
            try {
                scanning.abort(Runnable::run);
            } catch (SQLException e) {
                LOG.debug("{}: the view's connection was already broken", name, e);
            }
        }
    }

    /** After a failover, new connections reach another server while the binlog may still come from the old one. */
    private Connection connect() throws SQLException {
        Connection connection = login.connect();
        try {
            if (!polling && !identify(connection).equals(server)) {
                throw new PipelineException("Another server now answers at " + login
                        + ". If `url` names a load balancer, name one server instead");
            }
            return connection;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** The binlog asks before each read, and may go for months without any other reason to connect. */
    private Catalog catalogOfSameServer() {
        if (nextServerCheck.hasPassed()) {
            try {
                connect().close();
            } catch (SQLException e) {
                LOG.debug("{}: no new connection, but the binlog's still serves", name, e);
            }
            nextServerCheck = Deadline.after(SERVER_CHECK);
        }
        return catalog;
    }

    private static Map<String, String> identify(Connection connection) throws SQLException {
        return Sql.variables(
                connection,
                "SHOW GLOBAL VARIABLES WHERE Variable_name IN ('server_id', 'server_uuid', 'hostname', 'port', 'datadir')");
    }

    private Binlog openBinlog(LogPosition from) {
        return Binlog.open(name, new DebeziumStream(login, tlsVersion, from), from, this::catalogOfSameServer, codecs);
    }

    private void logPolling(String reason) {
        LOG.warn("{}: polling instead of following the binlog, because {}", name, reason);
    }
}
