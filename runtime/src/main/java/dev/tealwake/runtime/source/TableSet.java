package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.topics.Publisher;
import dev.tealwake.runtime.topics.TableState;
import dev.tealwake.runtime.topics.TableState.Phase;
import dev.tealwake.runtime.topics.TopicPosition;
import dev.tealwake.schemas.Structure;
import dev.tealwake.schemas.TableSchema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running source's tables, kept in step with what its snapshots list. */
final class TableSet {
    private static final Logger LOG = LoggerFactory.getLogger(TableSet.class);

    private final SourceContext context;
    private final Publisher publisher;
    private final Map<String, TrackedTable> tables = new TreeMap<>();
    private Structure structure = Structure.EMPTY;
    private int structureId;
    private List<String> unmatched = List.of();

    /** Takes up the saved tables. Those whose topic is not as it was left, or all in a full load, start a new generation. */
    TableSet(SourceContext context, Publisher publisher, List<TableState> saved, Predicate<TableState> startsAfresh) {
        this.context = context;
        this.publisher = publisher;
        SavedTables.verify(context, saved, startsAfresh).forEach(this::track);
        saved.stream()
                .filter(state -> state.phase() == Phase.DROPPED)
                .forEach(state -> get(state.name()).undefine(null));
    }

    /** Adds new tables, redefines changed ones, and retires those that are gone. */
    void update(Snapshot snapshot, Source source, DeleteHold hold) {
        List<SourceTable> found = snapshot.tables();
        describe(snapshot.structure());
        reportUnmatched(found);
        Selection selection = context.settings().selection();
        trackNew(found.stream()
                .filter(table -> !tables.containsKey(table.name()))
                .toList());
        List<TablePlan> plans = new ArrayList<>();
        Map<String, String> owners = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // A table that has been published keeps its name against a newcomer.
        for (SourceTable table : found.stream()
                .sorted(Comparator.comparing(table -> get(table.name()).whole().isNone()))
                .toList()) {
            try {
                String owner = owners.putIfAbsent(selection.targetName(table.name()), table.name());
                if (owner != null) {
                    throw new TableException("It would have the same name in targets as " + owner + ". Set tables."
                            + table.name() + ".name, or exclude it");
                }
                plans.add(TablePlan.of(table, found, selection));
            } catch (TableException e) {
                get(table.name()).undefine(PipelineException.describe(e));
            }
        }
        plans.removeIf(plan -> plan.equals(get(plan.source().name()).plan()));
        context.cluster()
                .schemas()
                .register(Stream.concat(
                                Stream.of(TableSchema.SET_ASIDE), plans.stream().map(TablePlan::schema))
                        .toList());
        plans.forEach(plan -> get(plan.source().name()).define(plan));
        retire(found.stream().map(SourceTable::name).collect(toSet()), source, hold);
    }

    int structureId() {
        return structureId;
    }

    List<String> problems() {
        return Stream.concat(
                        unmatched.stream().map(problem -> context.name() + ": " + problem),
                        all().stream()
                                .map(TrackedTable::state)
                                .filter(table -> table.error() != null)
                                .map(table -> context.name() + "." + table.name() + ": " + table.error()))
                .toList();
    }

    @Nullable
    TrackedTable find(String name) {
        return tables.get(name);
    }

    Collection<TrackedTable> all() {
        return tables.values();
    }

    List<TrackedTable> matching(Predicate<TrackedTable> test) {
        return tables.values().stream().filter(test).toList();
    }

    private void describe(Structure newest) {
        if (!newest.equals(structure)) {
            structureId = context.cluster()
                    .schemas()
                    .id(PublishedStructure.of(newest, context.settings().selection()));
            structure = newest;
        }
    }

    private void reportUnmatched(List<SourceTable> found) {
        List<String> problems = context.settings().selection().unmatched(found);
        problems.stream()
                .filter(problem -> !unmatched.contains(problem))
                .forEach(problem -> LOG.warn("{}: {}", context.name(), problem));
        unmatched = problems;
    }

    private void retire(Set<String> listed, Source source, DeleteHold hold) {
        Selection selection = context.settings().selection();
        for (TrackedTable table : matching(table -> !listed.contains(table.name()))) {
            if (!selection.selects(table.name(), table.isView())
                    || (table.phase() != Phase.DROPPED && source.leavesOut(table.name()))) {
                // Left out of the checkpoint, it stays in targets as it is.
                tables.remove(table.name());
            } else if (table.phase() != Phase.DROPPED) {
                table.undefine(
                        source.wasDropped(table.name())
                                ? hold.objectionToDrop(table)
                                : "The source no longer shows it. Grant the user SELECT on it again, or exclude it");
            }
        }
    }

    private void trackNew(List<SourceTable> added) {
        if (!added.isEmpty()) {
            List<String> topics =
                    createTopics(added.stream().map(SourceTable::name).toList());
            Map<String, Integer> partitions = context.cluster().partitions(topics);
            Map<String, TopicPosition> ends = context.cluster().positions(topics, OffsetSpec.latest());
            for (SourceTable table : added) {
                String topic = topic(table.name());
                track(TableState.unpublished(
                        table.name(),
                        context.settings().selection().targetName(table.name()),
                        table.view(),
                        requireNonNull(partitions.get(topic)),
                        requireNonNull(ends.get(topic))));
            }
        }
    }

    private void track(TableState state) {
        tables.put(state.name(), new TrackedTable(context, publisher, state));
    }

    private TrackedTable get(String name) {
        return requireNonNull(tables.get(name));
    }

    private List<String> createTopics(List<String> names) {
        List<String> topics = names.stream().map(this::topic).toList();
        context.cluster().createTableTopics(topics, context.settings().partitions());
        return topics;
    }

    private String topic(String table) {
        return context.cluster().names().table(context.name(), table);
    }
}
