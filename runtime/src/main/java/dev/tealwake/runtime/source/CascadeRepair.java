package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.source.CascadeGraph.Effect;
import dev.tealwake.runtime.source.CascadeGraph.Trigger;
import dev.tealwake.runtime.topics.TopicPosition;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Publishes what the foreign key actions since the last round did, by reading only the rows that they may have touched.
 * It predicts nothing: the snapshot says what each row is now, so suspecting a row in vain costs only its reading.
 *
 * <p>The first action to hit a row finds it as the topic has it, so {@link References} lead to it from the parent's
 * old values, level by level. A row whose key has changed is found under the parent's new values. That leaves rows
 * that were written under a parent state which the topic never held, and those are all among the recent ones.
 */
final class CascadeRepair {
    private final CascadeGraph graph;
    private final Map<String, References> traced;
    private final Path scratch;
    private final Runnable afterEachStep;
    private final Set<Effect> possible = new LinkedHashSet<>();
    private final Map<Effect, Worklist> buckets = new LinkedHashMap<>();
    private final Map<String, PartialScan> scans = new LinkedHashMap<>();
    private final Set<String> caughtUp = new HashSet<>();

    CascadeRepair(CascadeGraph graph, Map<String, References> traced, Path scratch, Runnable afterEachStep) {
        this.graph = graph;
        this.traced = traced;
        this.scratch = scratch;
        this.afterEachStep = afterEachStep;
    }

    void add(Effect effect, List<@Nullable Object> before, @Nullable List<@Nullable Object> after) {
        if (!possible.contains(effect)) {
            possible.addAll(graph.reach(effect));
        }
        hit(effect, Buckets.of(before));
        if (after != null && effect.action() == Cascade.Action.CASCADE) {
            usable(effect).ifPresent(child -> scan(child).lookUp(effect.cascade(), after));
        }
    }

    boolean mayChange(String table) {
        return possible.stream().anyMatch(effect -> effect.table().equals(table));
    }

    /** Whether rows may have had keys, or referenced values, that were never logged. */
    boolean mayMoveRows() {
        return possible.stream().anyMatch(effect -> effect.trigger() == Trigger.UPDATE);
    }

    /** Also suspects every row written from the given positions on. */
    void suspectRecentRows(Function<TrackedTable, TopicPosition> from) {
        for (Effect effect : possible) {
            usable(effect).ifPresent(child -> {
                TopicPosition start = from.apply(child.table());
                if (start.isNone()) {
                    child.table().markStale();
                } else {
                    catchUp(child, start);
                }
            });
        }
    }

    /** Reads and publishes what {@link #trace} found, and returns how long that took. */
    Duration read(Snapshot snapshot) {
        Deadline start = Deadline.now();
        for (boolean more = true; more; ) {
            more = false;
            for (String table : List.copyOf(scans.keySet())) {
                References parent = requireNonNull(traced.get(table));
                List<Effect> moves = parent.outgoing().stream()
                        .map(cascade -> new Effect(cascade, Trigger.UPDATE))
                        .filter(effect -> possible.contains(effect) && effect.action() == Cascade.Action.CASCADE)
                        .toList();
                more |= scan(parent)
                        .readNext(
                                snapshot,
                                afterEachStep,
                                row -> moves.forEach(move -> lookUpChildren(parent, move, row)));
            }
        }
        scans.values().forEach(scan -> scan.finish(snapshot.time(), afterEachStep));
        forgetDeletedRows();
        return start.elapsed();
    }

    /** Finds the rows to read, without asking the source. */
    void trace() {
        for (boolean more = true; more; ) {
            more = false;
            for (Effect effect : List.copyOf(buckets.keySet())) {
                Worklist waiting = requireNonNull(buckets.get(effect));
                while (waiting.hasNext() && usable(effect).isPresent()) {
                    References child = usable(effect).orElseThrow();
                    catchUp(child, child.table().topic().end());
                    List<Effect> next = graph.after(effect);
                    child.forEach(
                            effect.cascade(),
                            ByteBuffer.wrap(waiting.next()).getLong(),
                            row -> suspect(child, effect, next, row));
                    more = true;
                }
            }
        }
    }

    private void catchUp(References child, TopicPosition recentFrom) {
        if (caughtUp.add(child.table().name())) {
            child.catchUp(
                    recentFrom,
                    afterEachStep,
                    (cascade, row) -> possible.stream()
                            .filter(effect -> effect.cascade().equals(cascade))
                            .forEach(effect -> suspect(child, effect, graph.after(effect), row)));
        }
    }

    private void suspect(References child, Effect effect, List<Effect> next, References.Entry row) {
        next.forEach(onward -> hit(onward, row.onward()[child.outgoing().indexOf(onward.cascade())]));
        if (child.table().writer().holds(row.key(), afterEachStep)) {
            scan(child).suspect(effect, row);
        }
        afterEachStep.run();
    }

    private void hit(Effect effect, long bucket) {
        if (bucket == Buckets.UNKNOWN) {
            usable(effect).ifPresent(child -> child.table().markStale());
        } else if (bucket != Buckets.NONE) {
            Worklist waiting = buckets.computeIfAbsent(effect, _ -> new Worklist(scratch));
            waiting.add(ByteBuffer.allocate(Long.BYTES).putLong(bucket).array());
            waiting.add(ByteBuffer.allocate(Long.BYTES).putLong(Buckets.UNKNOWN).array());
        }
    }

    private void lookUpChildren(References parent, Effect move, List<@Nullable Object> row) {
        usable(move)
                .ifPresent(child -> parent.referencedBy(move.cascade())
                        .ifPresentOrElse(
                                columns -> scan(child).lookUp(move.cascade(), columns.valuesIn(row)),
                                child.table()::markStale));
    }

    private void forgetDeletedRows() {
        buckets.forEach((effect, hit) -> usable(effect).ifPresent(child -> {
            for (hit.rewind(); hit.hasNext(); ) {
                child.retain(
                        effect.cascade(),
                        ByteBuffer.wrap(hit.next()).getLong(),
                        key -> child.table().writer().holds(key, afterEachStep));
            }
        }));
    }

    /** The tables to scan in full: those with no known way to their rows, and their descendants. */
    Set<String> untraced() {
        Set<String> tables = new HashSet<>();
        for (int size = -1; size < tables.size(); ) {
            size = tables.size();
            for (Effect effect : possible) {
                if (usable(effect).isEmpty() || tables.contains(effect.table())) {
                    graph.reach(effect).forEach(reached -> tables.add(reached.table()));
                }
            }
        }
        return tables;
    }

    private Optional<References> usable(Effect effect) {
        return Optional.ofNullable(traced.get(effect.table()))
                .filter(child -> child.table().isExact());
    }

    private PartialScan scan(References child) {
        return scans.computeIfAbsent(child.table().name(), _ -> new PartialScan(child, scratch));
    }
}
