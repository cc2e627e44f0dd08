package dev.tealwake.mirror;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection to a mirror's database. Every method throws {@link SqlFailure} if the server does not oblige. */
interface Session extends AutoCloseable {
    Dialect dialect();

    /** Returns how many rows changed. Only statements that hold no name of a user's may have parameters. */
    long execute(String sql, @Nullable Object... parameters);

    /** Reads the whole result, so the query must keep it small. */
    List<Result> query(String sql, @Nullable Object... parameters);

    /** Passes on each row of a result of any size. The consumer must not use this session. */
    void forEach(String query, Consumer<Result> each);

    /** Adds rows by the server's fastest way. */
    void load(ScratchTable table, List<@Nullable Object[]> rows);

    void begin();

    void commit();

    /** Does nothing outside a transaction. */
    void rollback();

    /** Returns what undoes all that follows. It replaces an earlier savepoint of the name. */
    Runnable savepoint(String name);

    @Override
    void close();

    default boolean exists(String query) {
        return !query(query).isEmpty();
    }

    default long count(String from) {
        return query("SELECT COUNT(*) FROM " + from).get(0).number(0);
    }

    /** Does the work, or undoes it and returns the failure if the server refuses some row's values. */
    default @Nullable SqlFailure attempt(String savepoint, Runnable work) {
        Runnable undo = savepoint(savepoint);
        try {
            work.run();
            return null;
        } catch (SqlFailure e) {
            if (e.blame() != SqlFailure.Blame.ROW) {
                throw e;
            }
            undo.run();
            return e;
        }
    }

    /** Inserts with as few statements as the server's limit on parameters allows. */
    default void insert(String table, List<String> columns, List<@Nullable Object[]> rows) {
        int step = Math.max(1, dialect().maxParameters() / columns.size());
        for (int start = 0; start < rows.size(); start += step) {
            List<@Nullable Object[]> part = rows.subList(start, Math.min(rows.size(), start + step));
            execute(
                    insertion(table, columns, part.size()),
                    part.stream().flatMap(Arrays::stream).toArray());
        }
    }

    static String insertion(String table, List<String> columns, int rows) {
        String tuple = "(" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
        return "INSERT INTO " + table + " (" + String.join(", ", columns) + ") VALUES "
                + String.join(", ", Collections.nCopies(rows, tuple));
    }
}
