package dev.tealwake.mariadb;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.topics.LogPosition;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A read-only transaction with a consistent snapshot, placed in the binlog without any lock.
 *
 * @param earliest it holds every transaction before this position
 * @param latest it holds none after this one. MariaDB makes the two equal; MySQL does when it is quiet
 */
record ReadView(LogPosition earliest, LogPosition latest) {
    private static final Duration COMMIT_GRACE = Duration.ofMillis(25);
    private static final String COMMITTING =
            "SELECT ID FROM information_schema.PROCESSLIST WHERE STATE = 'waiting for handler commit' OR STATE LIKE 'Waiting for semi-sync ACK%'";

    /** Starts the transaction. The log can be ahead of the tables for a moment, so it may take a few tries. */
    static ReadView open(Connection connection, @Nullable LogPosition notBefore) throws SQLException {
        Deadline giveUp = Deadline.after(Duration.ofSeconds(30));
        while (true) {
            ReadView view = Login.isMariaDb(connection) ? onMariaDb(connection) : onMySql(connection);
            if (notBefore == null || !view.earliest().isBefore(notBefore)) {
                return view;
            }
            if (giveUp.hasPassed()) {
                throw new PipelineException(
                        "The binlog now ends before the position that was read. It will be checked afresh.");
            }
            LockSupport.parkNanos(COMMIT_GRACE.toNanos());
        }
    }

    static void begin(Connection connection) throws SQLException {
        Sql.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    }

    private static ReadView onMariaDb(Connection connection) throws SQLException {
        begin(connection);
        LogPosition position = snapshotPosition(connection);
        for (LogPosition again = snapshotPosition(connection);
                !again.equals(position);
                again = snapshotPosition(connection)) {
            position = again;
        }
        return new ReadView(position, position);
    }

    /** The server passes this through a buffer that all sessions share, so readers take turns, and read it twice. */
    private static synchronized LogPosition snapshotPosition(Connection connection) throws SQLException {
        Map<String, String> status = Sql.variables(connection, "SHOW STATUS LIKE 'Binlog_snapshot_%'");
        return BinlogPositions.of(
                requireNonNull(status.get("Binlog_snapshot_file")),
                Long.parseLong(requireNonNull(status.get("Binlog_snapshot_position"))),
                "");
    }

    /**
     * MySQL logs a transaction before it makes it visible, so commits under way get time to end. Seeing them takes
     * PROCESS, which {@link BinlogCheck} requires.
     */
    private static ReadView onMySql(Connection connection) throws SQLException {
        LogPosition earliest = BinlogPositions.head(connection);
        Set<List<String>> committing = new HashSet<>(Sql.rows(connection, COMMITTING));
        do {
            LockSupport.parkNanos(COMMIT_GRACE.toNanos());
            committing.retainAll(Sql.rows(connection, COMMITTING));
        } while (!committing.isEmpty());
        begin(connection);
        return new ReadView(earliest, BinlogPositions.head(connection));
    }
}
