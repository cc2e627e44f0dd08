package dev.tealwake.mirror;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.sink.Batch;
import dev.tealwake.runtime.sink.Progress;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One transaction on a mirror. Events wait in a spool. Then come, in this order: the DDL that the rows need; one
 * transaction with the compare-and-set, the rows and the offsets; and the DDL that can wait.
 *
 * <p>Invariant: DDL only adds to what the committed rows need, and can be repeated, so a crash anywhere leaves the
 * rows that the stored offsets describe.
 */
final class MirrorBatch implements Batch {
    private final MirrorTarget target;
    private final Mirror mirror;
    private final Session session;
    private final Offsets start;
    private final Rejects rejects;
    private final Spool spool = new Spool();
    private final Map<String, TableSchema> schemas;
    private final Map<String, TableChanges> changes = new TreeMap<>();
    private final Set<String> dropped = new TreeSet<>();
    /** Tables without events in this batch, which the runtime cannot hold back, and what is wrong with each. */
    private final Map<String, String> idleFailures = new TreeMap<>();

    private @Nullable Provisioning provisioning;
    private @Nullable String version;
    private Counts counts = Counts.NONE;

    MirrorBatch(MirrorTarget target, Mirror mirror, Offsets start) {
        this.target = target;
        this.mirror = mirror;
        this.start = start;
        session = mirror.session();
        rejects = new Rejects(mirror);
        schemas = new TreeMap<>(start.schemas());
    }

    @Override
    public Map<String, Progress> start() {
        return start.progress();
    }

    @Override
    public void replace(TableSchema table) {
        TableShaper.requireFreeNames(table);
        schemas.put(table.name(), table);
        changes.put(table.name(), TableChanges.replacing(spool, table));
        dropped.remove(table.name());
    }

    @Override
    public void append(TableSchema table, EventBatch events) {
        changesOf(table).append(events);
    }

    @Override
    public void merge(TableSchema table, EventBatch events) {
        changesOf(table).merge(events);
    }

    @Override
    public void note(TableSchema table, EventBatch notes) {
        changesOf(table).note(notes);
    }

    @Override
    public void drop(String table) {
        dropped.add(table);
        schemas.remove(table);
        changes.remove(table);
    }

    @Override
    public Map<String, String> prepare() {
        return target.recordingFailure(() -> {
            mirror.forgetTables();
            Map<String, String> refused = provision();
            return refused.isEmpty() ? writeRows() : refused;
        });
    }

    @Override
    public void commit(Map<String, Progress> progress) {
        if (version == null && (!changes.isEmpty() || !Offsets.isLoading(progress))) {
            prepare().forEach((table, reason) -> {
                throw new TableException(table + ": " + reason);
            });
        }
        target.recordingFailure(() -> {
            Offsets next = start.replace(mirror, version == null ? begin() : version, progress, schemas);
            dropped.forEach(table -> counts = counts.plus(Departures.applyToAll(mirror, table)));
            start.schemas().keySet().stream()
                    .filter(table -> !next.schemas().containsKey(table))
                    .forEach(rejects::forget);
            target.commit(next, counts);
            if (provisioning != null) {
                provisioning.afterRows(next.schemas());
                if (idleFailures.isEmpty()) {
                    provisioning.markDone(next.schemas());
                }
                target.provisioned(idleFailures);
            }
            return next;
        });
    }

    @Override
    public void close() {
        try (spool) {
            session.rollback();
        }
    }

    private TableChanges changesOf(TableSchema table) {
        return changes.computeIfAbsent(table.name(), name -> new TableChanges(spool, table));
    }

    /** Returns why tables with events cannot be readied. */
    private Map<String, String> provision() {
        boolean due = target.isProvisioningDue()
                || changes.values().stream()
                        .anyMatch(table -> table.replaces()
                                || !TableShaper.tooStrict(
                                                mirror.table(table.schema().name()), table)
                                        .isEmpty());
        if (!due) {
            return Map.of();
        }
        start.requireCurrent(mirror);
        target.requestProvisioning();
        provisioning = new Provisioning(mirror, target.structure());
        Map<String, String> refused = new TreeMap<>();
        provisioning
                .beforeRows(schemas, changes)
                .forEach((table, reason) -> (changes.containsKey(table) ? refused : idleFailures).put(table, reason));
        return Collections.unmodifiableMap(refused);
    }

    /** Returns why a table with events cannot be written. */
    private Map<String, String> writeRows() {
        Set<String> withEvents = Set.copyOf(changes.keySet());
        version = begin();
        addRetries();
        Remaps remaps = new Remaps(mirror, schemas.values(), target.structure());
        List<String> parentsFirst = new ArrayList<>(changes.keySet());
        parentsFirst.sort(Comparator.comparing(table -> !remaps.isParent(table)));
        for (String table : parentsFirst) {
            Runnable undo = session.savepoint("one_table");
            try {
                counts = counts.plus(new TableWriter(mirror, requireNonNull(changes.get(table)), remaps)
                        .write(start.schemas().keySet()));
            } catch (SqlFailure | TableException e) {
                String reason = e instanceof SqlFailure failure
                        ? "The mirror's table cannot be written: " + failure.refusal()
                                + ". Check its triggers and indexes, and the user's rights"
                        : PipelineException.describe(e);
                if (withEvents.contains(table)) {
                    return Map.of(table, reason);
                }
                undo.run();
                idleFailures.put(table, reason);
            }
        }
        return Map.of();
    }

    private void addRetries() {
        for (Rejects.Summary setAside : rejects.summaries()) {
            TableSchema schema = schemas.get(setAside.table());
            if (provisioning != null && schema != null && isHealthy(setAside.table())) {
                changesOf(schema);
            }
            TableChanges table = changes.get(setAside.table());
            if (table != null && !table.replaces()) {
                Consumer<TableChanges> retry = provisioning == null ? rejects::retryBlocked : rejects::retryAll;
                retry.accept(table);
            }
        }
    }

    /** A table that has stopped may be half way to a new schema. */
    private boolean isHealthy(String table) {
        return !idleFailures.containsKey(table)
                && start.progress().values().stream()
                        .anyMatch(stored ->
                                stored.targetName().equals(table) && stored.status() == Progress.Status.SUCCESS);
    }

    private String begin() {
        session.begin();
        return start.advance(mirror);
    }
}
