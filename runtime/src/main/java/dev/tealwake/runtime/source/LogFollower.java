package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.topics.Checkpoint;
import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.schemas.Row;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a source's log, if it has one, and hands what it says to the tables. */
final class LogFollower implements ChangeLog.Listener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LogFollower.class);

    /** Kafka aborts a transaction that stays open too long, so one of the source's is published in parts this long. */
    private static final Duration LONGEST_PART = Duration.ofSeconds(5);

    private final SourceContext context;
    private final TableSet tables;
    private final ViewRefresher views;
    private final Cascades cascades;
    private final Runnable commit;
    private final Runnable commitLongPart = this::commitLongPart;
    private final Set<TrackedTable> changedInRead = new HashSet<>();
    private @Nullable ChangeLog log;
    private @Nullable LogPosition startOfRead;
    private Deadline endOfPart = Deadline.now();
    private boolean structureChanged;
    private long changes;

    LogFollower(SourceContext context, TableSet tables, ViewRefresher views, Cascades cascades, Runnable commit) {
        this.context = context;
        this.tables = tables;
        this.views = views;
        this.cascades = cascades;
        this.commit = commit;
    }

    /** Goes on from the saved position if the log still has it. Otherwise starts at the snapshot, with all stale. */
    void open(Source source, Checkpoint saved, LogPosition snapshot) {
        LogPosition position = saved.position();
        if (position != null) {
            try {
                if (!saved.origin().equals(source.origin())) {
                    throw new LogLostException("The source was " + saved.origin() + " and is now " + source.origin());
                }
                if (snapshot.isBefore(position)) {
                    throw new LogLostException("The log ends before the saved position");
                }
                log = source.follow(position);
                return;
            } catch (LogLostException e) {
                LOG.warn("{}: {}. Reconciling every table", context.name(), e.getMessage());
            }
        }
        tables.all().forEach(TrackedTable::markStale);
        log = source.follow(snapshot);
    }

    /** If not, the source is polled. */
    boolean isOpen() {
        return log != null;
    }

    void read(@Nullable LogPosition until, Duration wait) {
        startOfRead = requireNonNull(log).position();
        endOfPart = Deadline.after(LONGEST_PART);
        log.read(this, until, wait);
        startOfRead = null;
        changedInRead.clear();
    }

    boolean isBefore(@Nullable LogPosition position) {
        return log != null && position != null && log.position().isBefore(position);
    }

    /** The last point known to lie between transactions. */
    @Nullable
    LogPosition position() {
        return log == null || startOfRead != null ? startOfRead : log.position();
    }

    /** Whether every table holds just what the source had at {@link #position}, as far as the log tells. */
    boolean isSettled() {
        return startOfRead == null && !structureChanged && !cascades.arePending();
    }

    /** Whether reading on from {@link #position} after a restart would repeat or miss changes to the table. */
    boolean isUnsettled(TrackedTable table) {
        return changedInRead.contains(table) || cascades.mayHaveChanged(table);
    }

    /** How many rows it has passed on. */
    long changes() {
        return changes;
    }

    long time() {
        return log == null ? 0 : log.time();
    }

    String capture() {
        return log == null ? "polling" : log.name();
    }

    void structureRead() {
        structureChanged = false;
    }

    @Override
    public boolean follows(String table) {
        commitLongPart();
        TrackedTable tracked = tables.find(table);
        return tracked != null && tracked.followsLog();
    }

    @Override
    public void changed(String table, @Nullable Row before, @Nullable Row after, long time) {
        commitLongPart();
        TrackedTable tracked = requireNonNull(tables.find(table));
        if (tracked.followsLog()) {
            changedInRead.add(tracked);
            changes++;
            tracked.writer().changed(before, after, time, commitLongPart);
        }
    }

    @Override
    public void cascaded(Cascade cascade, List<@Nullable Object> before, @Nullable List<@Nullable Object> after) {
        cascades.add(cascade, before, after);
    }

    @Override
    public void stale(String table) {
        TrackedTable tracked = tables.find(table);
        if (tracked != null && tracked.isView()) {
            views.markStale(tracked);
        } else if (tracked != null) {
            tracked.markStale();
        }
    }

    @Override
    public void structureChanged() {
        structureChanged = true;
    }

    boolean hasNewStructure() {
        return structureChanged;
    }

    @Override
    public void close() {
        if (log != null) {
            log.close();
        }
    }

    private void commitLongPart() {
        if (endOfPart.hasPassed()) {
            commit.run();
            endOfPart = Deadline.after(LONGEST_PART);
            context.stop().cancelIfRaised();
        }
    }
}
