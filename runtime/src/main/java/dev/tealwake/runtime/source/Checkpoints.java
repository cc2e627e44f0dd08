package dev.tealwake.runtime.source;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.topics.Checkpoint;
import dev.tealwake.runtime.topics.Publisher;
import dev.tealwake.runtime.topics.TableState.Phase;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Commits a source's events with checkpoints, and knows when one is due.
 *
 * <p>Invariant: the topic of every table that a checkpoint calls current folds to that table at the checkpoint's log
 * position, which lies between transactions. Tables are marked whole only together, when none of them is stale.
 */
final class Checkpoints {
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    private static final Duration DURING_SCAN = Duration.ofMillis(500);

    /** Kafka's transactions, one straight after the other, take half a core. So a busy log is left to gather changes. */
    private static final Duration WHILE_BUSY = Duration.ofMillis(20);

    private static final int BUSY_CHANGES = 20;

    private final Source source;
    private final Publisher publisher;
    private final TableSet tables;
    private final LogFollower log;
    private final Consumer<Checkpoint> onCommit;
    private boolean inRound;
    private boolean hasBeenConsistent;
    private long snapshotTime;
    private long requestsServed;
    private long changesCommitted;
    private Deadline lastCommit = Deadline.now();
    private Deadline nextInScan = Deadline.now();
    private Deadline nextForLog = Deadline.now();

    /** The last checkpoint, if it was a consistent one. */
    private @Nullable Checkpoint settled;

    Checkpoints(Source source, Publisher publisher, TableSet tables, LogFollower log, Consumer<Checkpoint> onCommit) {
        this.source = source;
        this.publisher = publisher;
        this.tables = tables;
        this.log = log;
        this.onCommit = onCommit;
    }

    void beginRound(long time) {
        inRound = true;
        snapshotTime = time;
        nextInScan = Deadline.after(DURING_SCAN);
    }

    void endRound() {
        inRound = false;
        if (settled == null || !checkpoint(settled.time()).equals(settled) || isHeartbeatDue()) {
            commit();
        }
    }

    void served(long requests) {
        requestsServed = requests;
    }

    boolean isDue() {
        if (inRound) {
            return nextInScan.hasPassed();
        }
        return untilEventsAreDue().filter(Duration::isZero).isPresent()
                || isHeartbeatDue()
                || (settled == null && isConsistent());
    }

    /** Empty if none waits. Those of a view's scan are of no use until it ends, so they go in large transactions. */
    Optional<Duration> untilEventsAreDue() {
        return publisher.hasUncommittedEvents()
                ? Optional.of((log.changes() > changesCommitted ? nextForLog : nextInScan).remaining())
                : Optional.empty();
    }

    void commitEvents() {
        if (publisher.hasUncommittedEvents()) {
            commit();
        }
    }

    void commit() {
        synchronized (publisher) {
            boolean consistent = isConsistent();
            if (consistent) {
                long time = Math.max(snapshotTime, log.time());
                tables.matching(table -> !table.isView()).forEach(table -> table.markWhole(time));
                hasBeenConsistent = true;
            }
            Checkpoint checkpoint = checkpoint(System.currentTimeMillis());
            publisher.commit(checkpoint);
            onCommit.accept(checkpoint);
            settled = consistent ? checkpoint : null;
        }
        nextForLog = log.changes() - changesCommitted < BUSY_CHANGES ? Deadline.now() : Deadline.after(WHILE_BUSY);
        changesCommitted = log.changes();
        lastCommit = Deadline.now();
        nextInScan = Deadline.after(DURING_SCAN);
    }

    boolean hasBeenConsistent() {
        return hasBeenConsistent;
    }

    private boolean isConsistent() {
        return !inRound
                && log.isSettled()
                && tables.matching(table -> !table.isView() && table.phase() == Phase.STALE)
                        .isEmpty();
    }

    private boolean isHeartbeatDue() {
        return lastCommit.elapsed().compareTo(HEARTBEAT) > 0;
    }

    private Checkpoint checkpoint(long time) {
        return new Checkpoint(
                Checkpoint.FORMAT,
                source.origin(),
                log.position(),
                log.capture(),
                time,
                requestsServed,
                tables.structureId(),
                null,
                false,
                tables.all().stream()
                        .map(table -> log.isUnsettled(table) ? table.staleState() : table.state())
                        .toList());
    }
}
