package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.IdleWait;
import dev.tealwake.runtime.topics.Checkpoint;
import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.runtime.topics.Publisher;
import dev.tealwake.runtime.topics.Request;
import dev.tealwake.runtime.topics.RequestReader;
import dev.tealwake.runtime.topics.TableState;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes one source until it is stopped or fails: it streams the log, and holds a round of scans whenever the log is
 * not enough. After a failure nothing in memory is trusted: a new loop starts from the last checkpoint.
 */
final class SourceLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SourceLoop.class);

    private static final Duration BUSY_WAIT = Duration.ofMillis(20);

    private final SourceContext context;
    private final Source source;
    private final RequestReader requests;
    private final Checkpoint saved;
    private final TableSet tables;
    private final ViewRefresher views;
    private final Cascades cascades;
    private final LogFollower log;
    private final Checkpoints checkpoints;
    private final DeleteHold hold;
    private final Pace pace;
    private final IdleWait idle = new IdleWait();
    private boolean started;

    SourceLoop(
            SourceContext context,
            Source source,
            Publisher publisher,
            RequestReader requests,
            Checkpoint saved,
            Predicate<TableState> startsAfresh,
            Consumer<Checkpoint> onCommit) {
        this.context = context;
        this.source = source;
        this.requests = requests;
        this.saved = saved;
        tables = new TableSet(context, publisher, saved.tables(), startsAfresh);
        views = new ViewRefresher(context, source);
        cascades = new Cascades(context, tables, this::commitIfDue);
        log = new LogFollower(context, tables, views, cascades, this::commit);
        checkpoints = new Checkpoints(source, publisher, tables, log, onCommit);
        hold = new DeleteHold(context);
        pace = new Pace(context.settings().scanShare());
    }

    /** Runs until the stop signal, or until {@code done} says so. */
    void run(Predicate<SourceLoop> done) {
        serve(requests.catchUp());
        round();
        while (!context.stop().isRaised() && !done.test(this)) {
            serve(requests.poll());
            if (log.hasNewStructure() || (pace.allowsScan() && (!log.isOpen() || needsRound()))) {
                round();
            } else {
                stream();
            }
        }
    }

    /** Whether everything that the source held when this loop started has been published, or has failed. */
    boolean hasCaughtUp() {
        return checkpoints.hasBeenConsistent() && (!log.isOpen() || views.hasReadAll(tables));
    }

    /** What is wrong at present. */
    List<String> problems() {
        return tables.problems();
    }

    private void stream() {
        LogPosition position = log.position();
        if (position == null) {
            context.stop().await(BUSY_WAIT.multipliedBy(5));
        } else {
            views.startNext(tables, position);
            Duration wait = views.isBusy() || needsRound() ? BUSY_WAIT : idle.next();
            log.read(
                    null,
                    checkpoints
                            .untilEventsAreDue()
                            .filter(due -> due.compareTo(wait) < 0)
                            .orElse(wait));
        }
        if (views.collect() || checkpoints.isDue()) {
            commit();
        }
    }

    /**
     * Brings all tables to one position. The snapshot is opened first and scanned last, so that whatever goes stale on
     * the way to it is mended in the same round, and a busy source still reaches a consistent state.
     */
    private void round() {
        idle.worked();
        Deadline start = Deadline.now();
        Duration effort;
        LogPosition latest;
        try (Snapshot snapshot = source.snapshot(log.position())) {
            // Finding out that nothing has changed costs a polled source time too.
            effort = started && !log.isOpen() ? start.elapsed().minus(snapshot.paused()) : Duration.ZERO;
            source.logNotes();
            checkpoints.beginRound(snapshot.time());
            define(snapshot);
            readLogUntil(snapshot.position());
            log.structureRead();
            effort = Collections.max(List.of(effort, repairCascades(snapshot).plus(scanStaleTables(snapshot))));
            cascades.scanned(snapshot);
            latest = snapshot.latestPosition();
        }
        readLogUntil(latest);
        tables.all().forEach(TrackedTable::confirmScan);
        cascades.confirmScans();
        hold.endRound();
        checkpoints.endRound();
        pace.spent(effort, log.isOpen() ? Duration.ZERO : context.settings().pollInterval());
    }

    private void define(Snapshot snapshot) {
        views.cancelUnless(snapshot.tables());
        tables.update(snapshot, source, hold);
        cascades.define(snapshot.cascades());
        LogPosition position = snapshot.position();
        if (!started && position != null) {
            log.open(source, saved, position);
        }
        started = true;
        if (!log.isOpen()) {
            tables.matching(table -> table.plan() == null
                            || !snapshot.isUnchanged(table.plan().source()))
                    .forEach(TrackedTable::markStale);
        }
    }

    private void readLogUntil(@Nullable LogPosition position) {
        while (log.isBefore(position)) {
            log.read(position, idle.next());
            commitIfDue();
        }
    }

    /** Returns the time that it took of the source. */
    private Duration repairCascades(Snapshot snapshot) {
        if (cascades.arePending()) {
            checkpoints.commitEvents();
        }
        return cascades.repair(snapshot);
    }

    /** Returns the time spent on tables that had been loaded before. */
    private Duration scanStaleTables(Snapshot snapshot) {
        Duration repeated = Duration.ZERO;
        for (TrackedTable table : tables.matching(table -> awaitsRound(table) && table.plan() != null)) {
            // A view's first row may take longer than Kafka keeps a transaction open.
            if (table.isView()
                    || (table.writer().index() == null && !table.topic().end().isStart())) {
                checkpoints.commitEvents();
            }
            SourceTable definition = table.writer().plan().source();
            ScanProgress progress = new ScanProgress(context.name(), table, snapshot.estimateRows(definition));
            boolean repeat = !table.whole().isNone();
            table.writer()
                    .reconcile(
                            (afterKey, rows) -> {
                                hold.checkBeforeScan(table, snapshot);
                                snapshot.scan(definition, afterKey, progress.counting(rows));
                                progress.finish();
                            },
                            snapshot.time(),
                            this::commitIfDue);
            repeated = repeat ? repeated.plus(progress.elapsed()) : repeated;
        }
        return repeated;
    }

    private boolean needsRound() {
        return cascades.arePending() || !tables.matching(this::awaitsRound).isEmpty();
    }

    /** Without a log to keep flowing, views are scanned with the tables. */
    private boolean awaitsRound(TrackedTable table) {
        return table.awaitsScan() && (!table.isView() || !log.isOpen() || table.plan() == null);
    }

    /** Also the place where a round gives way to the stop signal, with its work so far kept. */
    private void commitIfDue() {
        if (context.stop().isRaised() || checkpoints.isDue()) {
            commit();
            context.stop().cancelIfRaised();
        }
    }

    private void commit() {
        checkpoints.commit();
    }

    private void serve(List<Request> received) {
        for (Request request : received) {
            if (request.action() == Request.Action.RESYNC) {
                LOG.info(
                        "{}: reading {} again, as asked",
                        context.name(),
                        requireNonNullElse(request.table(), "every table"));
                for (TrackedTable table : tables.matching(table -> request.covers(table.name()))) {
                    log.stale(table.name());
                    table.retryNow();
                    if (request.allowDeletes()) {
                        hold.lift(table);
                    }
                }
                log.structureChanged();
            }
        }
        checkpoints.served(requests.position());
    }

    /** The source must be closed first, so that a view's query is not waited for. */
    @Override
    public void close() {
        log.close();
        try {
            views.cancel();
        } catch (RuntimeException e) {
            LOG.debug("{}: a view's scan broke off", context.name(), e);
        }
    }
}
