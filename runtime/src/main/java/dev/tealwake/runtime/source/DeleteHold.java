package dev.tealwake.runtime.source;

import static dev.tealwake.runtime.MassDeletes.SMALLEST_TABLE;
import static dev.tealwake.runtime.MassDeletes.isMassDelete;
import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.MassDeletes;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.topics.TableState.Phase;
import dev.tealwake.schemas.EventEncoder;
import dev.tealwake.schemas.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Stops a table that has lost over half of its rows, before any of that change is published, until an operator allows
 * it. The loss is measured against the topic, so a hold outlasts restarts and ends by itself if the rows come back.
 */
final class DeleteHold {
    private final SourceContext context;
    private final Set<String> lifted = new HashSet<>();

    DeleteHold(SourceContext context) {
        this.context = context;
    }

    /** Lets the table's deletes through in the next round. */
    void lift(TrackedTable table) {
        lifted.add(table.name());
    }

    void endRound() {
        lifted.clear();
    }

    /** Why the table's drop is not to be published, if there is a reason. */
    @Nullable
    String objectionToDrop(TrackedTable table) {
        if (!guards(table)) {
            return null;
        }
        String objection = "It is gone from the source, and had " + SMALLEST_TABLE + " rows or more. " + remedy(table);
        boolean held =
                objection.equals(table.state().error()) || published(table).size() >= SMALLEST_TABLE;
        return held ? objection : null;
    }

    /** Throws a {@link TableException} if publishing the snapshot's rows would delete too many. */
    void checkBeforeScan(TrackedTable table, Snapshot snapshot) {
        if (!guards(table)) {
            return;
        }
        TablePlan plan = requireNonNull(table.plan());
        RowIndex index = published(table);
        // The last snapshot of a stopped table is not what its topic holds.
        boolean stopped = table.phase() == Phase.STOPPED;
        if (!isMassDelete(index.size(), stopped ? 0 : snapshot.keptRows(plan.source()))) {
            return;
        }
        EventEncoder encoder = context.cluster().schemas().encoder(plan.schema());
        long comparable = index.count(encoder::owns);
        long published = comparable > 0 ? comparable : index.size();
        // Under a new key, or none, an edited row looks like a lost one, so only the number of rows tells. Once a
        // keyless table is held, though, new rows must not make up for the lost ones.
        boolean byKey = comparable > 0 && (stopped || !plan.schema().isKeyless());
        AtomicLong kept = new AtomicLong();
        Projection projection = new Projection(plan);
        snapshot.scan(plan.source(), List.of(), sourceRow -> {
            Row row = projection.apply(sourceRow);
            context.stop().cancelIfRaised();
            if (!byKey
                    || index.contains(
                            plan.schema().isKeyless() ? new Occurrences(encoder, row).number(1) : encoder.key(row))) {
                kept.incrementAndGet();
            }
        });
        if (isMassDelete(published, kept.get())) {
            throw new TableException(
                    "Over half of its " + published + " rows are gone from the source. " + remedy(table));
        }
    }

    private static RowIndex published(TrackedTable table) {
        RowIndex index = table.plan() == null ? null : table.writer().index();
        return index != null ? index : table.topic().index(table.generation().start(), () -> {});
    }

    private boolean guards(TrackedTable table) {
        return context.settings().holdsMassDeletes() && !lifted.contains(table.name());
    }

    private String remedy(TrackedTable table) {
        return "Targets keep them. " + MassDeletes.remedy(context.name(), table.name());
    }
}
