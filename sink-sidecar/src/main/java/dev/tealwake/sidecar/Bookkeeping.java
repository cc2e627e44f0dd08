package dev.tealwake.sidecar;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tealwake.ducklake.Sql;
import dev.tealwake.runtime.PipelineException;
import java.io.UncheckedIOException;

/**
 * One source's row in {@code tealwake_sources}, a table of our own in the catalog's database.
 *
 * <p>Invariant: whoever opens the source begins a new term, and every commit checks that its term still runs. So an
 * earlier instance can commit nothing more, and those of its files that are not registered by then never will be.
 */
final class Bookkeeping {
    static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String OURS = " WHERE source = ? AND writer = ? AND term = ?";

    private final String source;
    private final FileNames names;
    private long revision;

    private Bookkeeping(String source, FileNames names, long revision) {
        this.source = source;
        this.names = names;
        this.revision = revision;
    }

    static void createTables(Sql sql) {
        // Asked first, since PostgreSQL wants the right to create tables even for one that exists.
        if (!sql.hasTable("tealwake_sources")) {
            sql.update(
                    "CREATE TABLE tealwake_sources (source VARCHAR PRIMARY KEY, format BIGINT, writer VARCHAR, term BIGINT, revision BIGINT, state VARCHAR)");
            sql.update(
                    "CREATE TABLE tealwake_rejects (source VARCHAR, table_name VARCHAR, id VARCHAR, row_key VARCHAR, reason VARCHAR, PRIMARY KEY (source, table_name, id))");
        }
    }

    /** Waits for any commit that an earlier instance has under way. */
    static Bookkeeping beginTerm(Sql sql, String source) {
        LakeState _ = read(sql, source);
        sql.update(
                "INSERT INTO tealwake_sources (source, format, writer, term, revision, state) VALUES (?, ?, ?, 1, 0, ?) ON CONFLICT (source) DO UPDATE SET term = tealwake_sources.term + 1",
                source,
                FORMAT,
                FileNames.newWriter(),
                json(LakeState.EMPTY));
        return sql.first(
                        "SELECT writer, term, revision FROM tealwake_sources WHERE source = ?",
                        row -> new Bookkeeping(source, new FileNames(row.getString(1), row.getLong(2)), row.getLong(3)),
                        source)
                .orElseThrow();
    }

    static LakeState read(Sql sql, String source) {
        if (!sql.hasTable("tealwake_sources")) {
            return LakeState.EMPTY;
        }
        return sql.first(
                        "SELECT format, state FROM tealwake_sources WHERE source = ?",
                        row -> {
                            if (row.getLong(1) > FORMAT) {
                                throw new PipelineException(
                                        "The lake's schema " + source + " was written by a newer Tealwake, in format "
                                                + row.getLong(1) + ". Upgrade this one.");
                            }
                            try {
                                return JSON.readValue(row.getString(2), LakeState.class);
                            } catch (JsonProcessingException e) {
                                throw new PipelineException(
                                        "The row of " + source
                                                + " in the catalog's tealwake_sources is damaged. Restore the catalog from a backup.",
                                        e);
                            }
                        },
                        source)
                .orElse(LakeState.EMPTY);
    }

    FileNames names() {
        return names;
    }

    /** Throws if another instance has taken over, or the catalog has gone back to a backup. */
    void checkUnchanged(Sql sql) {
        check(sql.exists(
                "SELECT 1 FROM tealwake_sources" + OURS + " AND revision = ?",
                source,
                names.writer(),
                names.term(),
                revision));
    }

    /** Keeps the term from ending before the transaction does. For any thread. */
    void holdTerm(Sql sql) {
        check(sql.update("UPDATE tealwake_sources SET term = term" + OURS, source, names.writer(), names.term()) == 1);
    }

    /** Compares and sets. If the transaction then fails, so does every later one. */
    void save(Sql sql, LakeState state) {
        check(sql.update(
                        "UPDATE tealwake_sources SET format = ?, revision = revision + 1, state = ?" + OURS
                                + " AND revision = ?",
                        FORMAT,
                        json(state),
                        source,
                        names.writer(),
                        names.term(),
                        revision++)
                == 1);
    }

    private void check(boolean isOurs) {
        if (!isOurs) {
            throw new PipelineException(
                    "Another instance has taken over " + source + " in the lake, or its catalog was restored.");
        }
    }

    private static String json(LakeState state) {
        try {
            return JSON.writeValueAsString(state);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
