package dev.tealwake.runtime.sink;

import static java.util.stream.Collectors.toSet;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.IdleWait;
import dev.tealwake.runtime.topics.Checkpoint;
import dev.tealwake.runtime.topics.CheckpointReader;
import dev.tealwake.runtime.topics.RangeReader;
import dev.tealwake.runtime.topics.TableState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one target equal to one source's newest checkpoint.
 *
 * <p>Invariant: a commit leaves each table at an offset that a checkpoint called whole, and stores that offset with
 * the rows. All tables that are not failing move to the same checkpoint, so no reader sees half a transaction.
 */
final class SinkLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SinkLoop.class);

    /** How long changes may wait in a batch that stages a view's load, before that is left until it is whole. */
    private static final Duration WAIT_FOR_A_VIEW = Duration.ofSeconds(2);

    private final SinkContext context;
    private final String source;
    private final Target target;
    private final CheckpointReader checkpoints;
    private final Rewinds rewinds;
    private final Backlog backlog;
    private final ReloadHold hold;
    private final RangeReader reader;
    private final Set<Long> slowViewLoads = new HashSet<>();
    private final IdleWait idle = new IdleWait();
    private int structureId = -1;
    private boolean justCommitted;
    private boolean finishing;

    SinkLoop(SinkContext context, String source, Target target, CheckpointReader checkpoints, Rewinds rewinds) {
        this.context = context;
        this.source = source;
        this.target = target;
        this.checkpoints = checkpoints;
        this.rewinds = rewinds;
        backlog = new Backlog(context.settings().name(), source, rewinds);
        hold = new ReloadHold(context, source, target);
        reader = new RangeReader(context.cluster(), context.memoryBudget());
    }

    /** Applies the newest checkpoint, then waits briefly for the next. Returns false once it has finished. */
    boolean step() {
        rewinds.poll(target.progress().keySet());
        boolean last = finishing;
        while (!apply()) {
            context.stop().cancelIfRaised();
        }
        if (!last) {
            awaitCheckpoint();
        }
        return !last;
    }

    /** What the target, or any of its tables, is failing with. */
    List<String> failures() {
        return Stream.concat(target.problems().stream(), backlog.problems(checkpoints.newest()).stream())
                .toList();
    }

    /** What keeps the target from being equal to the source. The source reports its own failures. */
    List<String> problems() {
        Checkpoint checkpoint = checkpoints.newest();
        List<String> problems = new ArrayList<>(failures());
        if (checkpoint.error() == null) {
            checkpoint.tables().stream()
                    .filter(TableState::loading)
                    .forEach(table -> problems.add(table.name() + ": its load has not finished"));
        }
        return problems;
    }

    /** Returns false if the batch had to be given up, and is to be tried again without the table that held it up. */
    private boolean apply() {
        Checkpoint checkpoint = newest();
        Map<String, Progress> stored = target.progress();
        List<TableState> work = work(checkpoint, stored);
        boolean loads =
                work.stream().anyMatch(table -> backlog.from(table, stored).isNone());
        if ((loads || work.isEmpty())
                && (!backlog.withStatus(stored, checkpoint).equals(stored) || target.hasPendingWork())) {
            try (Batch batch = target.begin(Set.of())) {
                new Delivery(context, source, batch, backlog, hold).commitStatus(checkpoint);
            }
            context.report(source, checkpoint, target.progress(), failures(), target::rowsSetAside);
        }
        boolean onlyLoadingViews = work.stream().allMatch(table -> table.view() && table.loading());
        return work.isEmpty() || deliver(checkpoint, onlyLoadingViews ? work.get(0) : null);
    }

    /** A load is staged while the source still publishes it, and exposed once all in the batch is whole. */
    private boolean deliver(Checkpoint first, @Nullable TableState loadingView) {
        Set<String> repeatable = first.tables().stream()
                .filter(table -> table.hasWholeState() && backlog.isWritable(table))
                .map(TableState::name)
                .collect(toSet());
        try (Batch batch = target.begin(repeatable)) {
            Delivery delivery = new Delivery(context, source, batch, backlog, hold);
            Deadline patience = Deadline.after(WAIT_FOR_A_VIEW);
            Checkpoint held = null;
            for (Checkpoint checkpoint = first; ; checkpoint = newest()) {
                idle.worked();
                context.reportHeartbeat(source, checkpoint);
                if (held != null && !onlyAddsEvents(held, checkpoint)) {
                    return commit(delivery, held);
                }
                if (!delivery.advance(checkpoint, loadingView == null ? null : loadingView.name(), reader)) {
                    return false;
                }
                if (delivery.isWhole(checkpoint)) {
                    if (finishing || batch.isDue()) {
                        return commit(delivery, checkpoint);
                    }
                    held = checkpoint;
                    awaitCheckpoint();
                    continue;
                }
                if (finishing || checkpoint.error() != null || delivery.isAbandoned(checkpoint)) {
                    return true;
                }
                if (!delivery.waitsOnlyForAView(checkpoint)) {
                    patience = Deadline.after(WAIT_FOR_A_VIEW);
                } else if (patience.hasPassed()) {
                    checkpoint.tables().stream()
                            .filter(TableState::loading)
                            .forEach(view -> slowViewLoads.add(view.generation().id()));
                    return false;
                }
                awaitCheckpoint();
            }
        }
    }

    /** Anything else ends a batch that is held back, so that its events neither wait for a load nor give way to one. */
    private static boolean onlyAddsEvents(Checkpoint earlier, Checkpoint later) {
        Function<Checkpoint, List<String>> outline = checkpoint -> checkpoint.tables().stream()
                .map(table -> table.name()
                        + table.generation().id()
                        + table.hasWholeState()
                        + table.loading()
                        + (table.phase() == TableState.Phase.DROPPED))
                .toList();
        return later.error() == null && outline.apply(earlier).equals(outline.apply(later));
    }

    private boolean commit(Delivery delivery, Checkpoint checkpoint) {
        boolean committed = delivery.commit(checkpoint);
        justCommitted = committed;
        if (committed && delivery.tablesLoaded() > 0) {
            LOG.info(
                    "{}: loaded {} of {}'s tables into {}",
                    context.settings().name(),
                    delivery.tablesLoaded(),
                    source,
                    context.settings().sink().location(source));
        }
        return committed;
    }

    /** The tables that a batch would move. None while a table's load, which all must wait for, cannot go on. */
    private List<TableState> work(Checkpoint checkpoint, Map<String, Progress> stored) {
        boolean canWait = !finishing && checkpoint.error() == null;
        if (!canWait && checkpoint.tables().stream().anyMatch(table -> table.loading() && !table.view())) {
            return List.of();
        }
        return checkpoint.tables().stream()
                .filter(table -> backlog.isBehind(table, stored)
                        && (table.hasWholeState() || (canWait && isWorthStaging(table))))
                .toList();
    }

    private boolean isWorthStaging(TableState loading) {
        return loading.generation().start().isBefore(loading.end())
                && !slowViewLoads.contains(loading.generation().id());
    }

    private Checkpoint newest() {
        Checkpoint checkpoint = checkpoints.newest();
        if (checkpoint.structureId() != structureId && !checkpoint.tables().isEmpty()) {
            structureId = checkpoint.structureId();
            target.describe(context.cluster().schemas().structure(structureId));
        }
        return checkpoint;
    }

    private void awaitCheckpoint() {
        context.stop().cancelIfRaised();
        if (context.finish().isRaised()) {
            checkpoints.catchUp();
            finishing = true;
        } else if (!justCommitted || !checkpoints.skipToNewest()) {
            checkpoints.poll(idle.next());
        }
        justCommitted = false;
    }

    @Override
    public void close() {
        reader.close();
    }
}
