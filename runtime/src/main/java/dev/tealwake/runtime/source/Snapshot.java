package dev.tealwake.runtime.source;

import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.schemas.Row;
import dev.tealwake.schemas.Structure;
import dev.tealwake.schemas.Values;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The source's tables at one moment. It takes no lock that blocks a writer. */
public interface Snapshot extends AutoCloseable {
    /** The selected tables and views, as they are defined at {@link #position}. */
    List<SourceTable> tables();

    /** The keys, indexes, rules and queries of {@link #tables}, as far as the source tells. */
    default Structure structure() {
        return Structure.EMPTY;
    }

    /** The foreign key actions that the log leaves out, among all the database's tables, selected or not. */
    default List<Cascade> cascades() {
        return List.of();
    }

    /** Scans hold every transaction before this position. Null if the source has no log. */
    @Nullable
    LogPosition position();

    /** The scans so far hold no transaction after this position. An exact snapshot gives {@link #position}. */
    default @Nullable LogPosition latestPosition() {
        return position();
    }

    /** When it was taken, in epoch milliseconds. */
    long time();

    /** How long its taking paused for writers. That costs the source nothing, so {@code scan_share} leaves it out. */
    default Duration paused() {
        return Duration.ZERO;
    }

    /** A guess at the table's size, or zero. */
    default long estimateRows(SourceTable table) {
        return 0;
    }

    /** Whether the table is known to have the rows that it had in this source's last snapshot. Polls then skip it. */
    default boolean isUnchanged(SourceTable table) {
        return false;
    }

    /**
     * How many of the last snapshot's rows the table is known still to have. Where {@link SourceType#holdsMassDeletes},
     * a high enough number saves a scan.
     */
    default long keptRows(SourceTable table) {
        return 0;
    }

    /**
     * Passes each row on. The consumer may change the row, and does not keep it.
     *
     * @param afterKey if not empty, the key of a {@link SourceTable#resumable} table after which to start
     * @throws TableException if this table cannot be read, but others may be
     */
    void scan(SourceTable table, List<@Nullable Object> afterKey, Consumer<Row> rows);

    /**
     * Passes on each row whose columns equal one of the lists of {@link Values}, where NULL equals NULL. Only asked of
     * the child of a traceable {@link Cascade}.
     */
    default void scanMatching(
            SourceTable table, List<String> columns, List<List<@Nullable Object>> values, Consumer<Row> rows) {
        throw new UnsupportedOperationException();
    }

    @Override
    void close();
}
