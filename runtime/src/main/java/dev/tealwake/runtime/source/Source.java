package dev.tealwake.runtime.source;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.schemas.Row;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connection to one database. After any failure other than a {@link TableException}, the runtime closes it and
 * opens another. One thread makes the calls, except that {@link #scanView} runs on a second.
 */
public interface Source extends AutoCloseable {
    interface Opener {
        Source open(String name, Selection selection);
    }

    /** Names the database, without secrets. When it changes, everything is reconciled. */
    String origin();

    /** What the server or the user lacks, and how changes would be captured, for {@code check}. Changes nothing. */
    default List<Finding> check() {
        return List.of();
    }

    /** Logs what is new among the notes that {@link #check} would give. Only a run calls it, after each snapshot. */
    default void logNotes() {}

    /** Opens a view of the data that includes every transaction up to {@code notBefore}. */
    Snapshot snapshot(@Nullable LogPosition notBefore);

    /**
     * Starts reading the log, or returns null if this source has to be polled.
     *
     * @throws LogLostException if the log no longer reaches back to {@code from}
     */
    default @Nullable ChangeLog follow(LogPosition from) {
        return null;
    }

    /** Reads a view, beside whatever else is going on. Only sources with a log are asked to. */
    default void scanView(SourceTable view, LogPosition notBefore, Consumer<Row> rows) {
        throw new UnsupportedOperationException();
    }

    /** Whether a table that snapshots no longer list was dropped, and not merely hidden from this user. */
    boolean wasDropped(String table);

    /** Whether a table that snapshots no longer list is left out by the settings, although they do not name it. */
    default boolean leavesOut(String table) {
        return false;
    }

    /** Also breaks off a {@link #scanView} that is under way. */
    @Override
    void close();
}
