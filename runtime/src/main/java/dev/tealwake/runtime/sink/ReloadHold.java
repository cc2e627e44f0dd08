package dev.tealwake.runtime.sink;

import dev.tealwake.runtime.MassDeletes;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.topics.RequestReader;
import dev.tealwake.runtime.topics.TableState;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a target's table from being replaced by one of under half its size, until an operator allows it. A source holds
 * such deletes by comparing with its topic, so it misses them once the topics are lost, as with the data folder. The
 * target may then have the last copy of the rows.
 */
record ReloadHold(SinkContext context, String source, Target target) {
    /** Throws a {@link TableException} if the table is to stay as it is. */
    void check(TableState table, @Nullable Progress stored) {
        Long rows = table.rows();
        if (stored == null
                || rows == null
                || stored.generation() == table.generation().id()
                || !context.settings().guardedSources().contains(source)) {
            return;
        }
        long atStake = target.rowsAtStake(table.targetName());
        if (MassDeletes.isMassDelete(atStake, rows) && !isAllowed(table)) {
            throw new TableException(
                    "Over half of its " + atStake + " rows are gone from the source. This target keeps them. "
                            + MassDeletes.remedy(source, table.name()));
        }
    }

    /** Requests are lost with the topics, so any that is there was made since. */
    private boolean isAllowed(TableState table) {
        try (RequestReader requests = new RequestReader(context.cluster(), source, 0)) {
            return requests.catchUp().stream()
                    .anyMatch(request -> request.allowDeletes() && request.covers(table.name()));
        }
    }
}
