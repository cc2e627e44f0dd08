package dev.tealwake.runtime.sink;

import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.topics.RowsSetAside;
import dev.tealwake.schemas.Structure;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One source's tables in a sink, with the offsets that they were written up to. After any failure other than a
 * {@link TableException}, the runtime closes it and opens another.
 */
public interface Target extends AutoCloseable {
    /** What the last commit stored, by source table. Called often, so that a target that was replaced is noticed. */
    Map<String, Progress> progress();

    /**
     * Starts a transaction, which shuts out any other writer or fails when it commits.
     *
     * @param repeatable the tables whose events the caller can give again, should the batch start behind
     *     {@link #progress} in the same generation
     */
    Batch begin(Set<String> repeatable);

    /**
     * Gives the source's structure: before any table is written, and again after each change, even inside a batch. It
     * is the newest, so a table may not have reached it yet. A target that cares asks for a commit with {@link #hasPendingWork}.
     */
    default void describe(Structure structure) {}

    /** Whether a commit is wanted although no table has moved. */
    default boolean hasPendingWork() {
        return false;
    }

    /**
     * How many rows of the table, by its name in the target, would be gone for good if it were replaced. None where
     * deleted rows are kept.
     */
    default long rowsAtStake(String table) {
        return 0;
    }

    /** The rows that are not in the target, with those that {@link Batch#note} told of. Called after commits. */
    default RowsSetAside rowsSetAside() {
        return RowsSetAside.NONE;
    }

    /** What is wrong with the target besides its tables. */
    default List<String> problems() {
        return List.of();
    }

    @Override
    void close();
}
