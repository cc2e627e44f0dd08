package dev.tealwake.sqlserver;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.source.ChangeLog;
import dev.tealwake.runtime.source.Selection;
import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.source.SourceTable;
import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.schemas.Row;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One SQL Server database. Its connection stays open, since Express may close a database that has none. It captures in
 * one way for as long as it lives, and fails in order to be opened again when the other way is called for.
 */
final class SqlServerSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(SqlServerSource.class);
    private static final Duration LOOK_FOR_CDC = Duration.ofSeconds(30);

    private final String name;
    private final Server server;
    private final Schemas schemas;
    private final Selection selection;
    private final Capture capture;
    private final Session session;
    private final CatalogReader reader;
    private final Map<String, Reading.Digest> scanned = new HashMap<>();
    private volatile @Nullable Cdc cdc;
    private volatile @Nullable Session viewSession;
    private volatile boolean closed;
    private boolean polling;
    private @Nullable Obstacle unloggedObstacle;
    private boolean warnedOfWriters;
    private Deadline nextLook = Deadline.now();

    SqlServerSource(String name, Server server, Schemas schemas, Selection selection, Capture capture) {
        this.name = name;
        this.server = server;
        this.schemas = schemas;
        this.selection = selection;
        this.capture = capture;
        session = new Session(server);
        reader = new CatalogReader(session, schemas, selection);
    }

    @Override
    public String origin() {
        return server.location() + "/" + schemas.main();
    }

    @Override
    public List<Finding> check() {
        return SetupCheck.findings(session, new Catalog(reader, selection), capture);
    }

    @Override
    public void logNotes() {
        if (unloggedObstacle != null) {
            LOG.info("{}: polling, because {}", name, unloggedObstacle.reason());
            unloggedObstacle = null;
        }
    }

    @Override
    public Snapshot snapshot(@Nullable LogPosition notBefore) {
        long time = System.currentTimeMillis();
        Catalog catalog = new Catalog(reader, selection);
        if (capture == Capture.POLLING || (polling && !nextLook.hasPassed())) {
            return poll(catalog, time);
        }
        nextLook = Deadline.after(LOOK_FOR_CDC);
        CdcOffer offer = CdcOffer.read(session, catalog);
        List<Obstacle> obstacles = capture == Capture.CDC ? offer.general() : offer.obstacles();
        if (obstacles.isEmpty()) {
            return capture(catalog, offer, time);
        } else if (capture == Capture.CDC) {
            throw new PipelineException(
                    "CDC is not ready, because " + obstacles.get(0) + ". `tealwake check` lists all that it lacks");
        } else if (cdc != null) {
            throw new PipelineException("Changing from CDC to polling, because " + obstacles.get(0));
        } else if (!polling) {
            unloggedObstacle = obstacles.get(0);
            polling = true;
        }
        return poll(catalog, time);
    }

    @Override
    public ChangeLog follow(LogPosition from) {
        return requireNonNull(cdc).follow(from);
    }

    @Override
    public void scanView(SourceTable view, LogPosition notBefore, Consumer<Row> rows) {
        readView(requireNonNull(cdc).defined().catalog().get(view), rows);
    }

    /** The server tells a missing table from a forbidden one. A missing schema is more likely a slip in the settings. */
    @Override
    public boolean wasDropped(String table) {
        try (Statement statement = session.statement()) {
            statement.execute("SELECT TOP (0) 1 FROM " + schemas.sqlName(table));
            return false;
        } catch (SQLException e) {
            session.survive(e);
            return e.getErrorCode() == TableScan.NO_SUCH_OBJECT && hasSchema(schemas.of(table));
        }
    }

    /** A table of a schema that the settings no longer list. */
    @Override
    public boolean leavesOut(String table) {
        int dot = table.indexOf('.');
        return dot > 0 && schemas.of(table).equals(schemas.main()) && hasSchema(table.substring(0, dot));
    }

    @Override
    public void close() {
        closed = true;
        try (session) {
            Optional.ofNullable(viewSession).ifPresent(Session::close);
        }
    }

    private Snapshot capture(Catalog catalog, CdcOffer offer, long time) {
        if (polling) {
            throw new PipelineException("Changing from polling to CDC, which now covers every table");
        }
        Cdc current = cdc == null ? new Cdc(session, reader, offer.setup().database()) : cdc;
        cdc = current;
        return current.snapshot(catalog, offer.coverage(), time);
    }

    private Snapshot poll(Catalog catalog, long time) {
        TableScan scan = new TableScan(session, Isolation.of(session));
        if (scan.isolation() == Isolation.SNAPSHOT) {
            scanned.clear();
            return new PolledSnapshot(catalog, new VersionedReads(session, scan), this::readView, time);
        }
        RepeatedReads reads = new RepeatedReads(scan, catalog.tables(), scanned);
        // Here the passes count towards `scan_share`. A first snapshot may be wanted for its definitions alone.
        if (!scanned.isEmpty() && !reads.settle() && !warnedOfWriters) {
            LOG.warn(
                    "{}: writers did not pause, so targets may show part of a transaction until the next poll. To poll at one moment, run: {}",
                    name,
                    TableScan.ALLOW_SNAPSHOTS);
            warnedOfWriters = true;
        }
        return new PolledSnapshot(catalog, reads, this::readView, time);
    }

    private void readView(RowCodec view, Consumer<Row> rows) {
        try (Session own = new Session(server)) {
            viewSession = own;
            if (closed) {
                throw new CancellationException();
            }
            Reads.alone(own, view, rows);
        }
    }

    private boolean hasSchema(String schema) {
        return session.holds("SCHEMA_ID(" + Session.literal(schema) + ") IS NOT NULL");
    }
}
