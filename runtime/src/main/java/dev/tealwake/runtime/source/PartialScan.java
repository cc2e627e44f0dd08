package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNull;

import dev.tealwake.schemas.RowReader;
import dev.tealwake.schemas.TableSchema;
import dev.tealwake.schemas.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads some of a child table's rows again, and publishes how they differ from the topic. */
final class PartialScan {
    private static final int VALUES_PER_QUERY = 500;

    private final References references;
    private final TableWriter writer;
    private final Path scratch;
    private final Worklist suspects;
    private final Map<ColumnGroup, Worklist> lookups = new LinkedHashMap<>();
    private int firstPass;

    PartialScan(References references, Path scratch) {
        this.references = references;
        this.scratch = scratch;
        writer = references.table().writer();
        suspects = new Worklist(scratch);
    }

    /** Has a published row read again, and deleted if it is not found. */
    void suspect(CascadeGraph.Effect effect, References.Entry row) {
        suspects.add(row.key());
        TableSchema schema = references.plan().schema();
        Cascade cascade = effect.cascade();
        if (schema.isKeyless()) {
            lookups(requireNonNull(references.incoming().get(cascade))).add(row.values());
        } else {
            ColumnGroup key = ColumnGroup.of(schema, schema.key()).orElseThrow();
            lookups(key).add(key.encode(writer.keyValues(row.key())));
        }
        // Only the NULLs lead to a keyless row now, or to one that another foreign key has just given a new key.
        if (effect.action() == Cascade.Action.SET_NULL && (schema.isKeyless() || sharesColumns(cascade))) {
            lookUp(
                    cascade,
                    Collections.<@Nullable Object>nCopies(cascade.columns().size(), null));
        }
    }

    /** Has the rows read whose foreign key holds these values. */
    void lookUp(Cascade cascade, List<@Nullable Object> values) {
        ColumnGroup columns = requireNonNull(references.incoming().get(cascade));
        lookups(columns).add(columns.encode(values));
    }

    /** Runs one query if any is waiting, and says whether it did. */
    boolean readNext(Snapshot snapshot, Runnable afterEachEvent, Consumer<List<@Nullable Object>> found) {
        Optional<ColumnGroup> waiting = lookups.keySet().stream()
                .filter(columns -> lookups(columns).hasNext())
                .findFirst();
        if (waiting.isEmpty() || !references.table().isExact()) {
            return false;
        }
        ColumnGroup columns = waiting.get();
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (Worklist queue = lookups(columns); queue.hasNext() && values.size() < VALUES_PER_QUERY; ) {
            values.add(columns.decode(queue.next()));
        }
        TablePlan plan = references.plan();
        Projection projection = new Projection(plan);
        int pass = writer.reconcilePart(
                rows -> snapshot.scanMatching(plan.source(), columns.names(), values, row -> {
                    found.accept(Values.read(
                            new RowReader().at(projection.apply(row).bytes(), 0),
                            plan.schema().sourceColumns()));
                    rows.accept(row);
                }),
                snapshot.time(),
                afterEachEvent);
        firstPass = firstPass == 0 ? pass : firstPass;
        return true;
    }

    /** Deletes the suspects that no query found. */
    void finish(long time, Runnable afterEachEvent) {
        if (firstPass != 0 && references.table().isExact()) {
            while (suspects.hasNext()) {
                writer.deleteUnlessSeenSince(firstPass, suspects.next(), time);
                afterEachEvent.run();
            }
            references.table().awaitConfirmation();
        }
    }

    private boolean sharesColumns(Cascade cascade) {
        return references.incoming().keySet().stream()
                .anyMatch(other -> !other.equals(cascade) && !Collections.disjoint(other.columns(), cascade.columns()));
    }

    private Worklist lookups(ColumnGroup columns) {
        return lookups.computeIfAbsent(columns, _ -> new Worklist(scratch));
    }
}
