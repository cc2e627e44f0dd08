package dev.tealwake.mirror;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the staged rows with one UPDATE and one INSERT, after making room in the unique indexes. If the server
 * refuses, all of that is undone, the rows at fault are found by halving, and it is done again without them.
 */
final class Upsert {
    /** More than this is a fault of the table, and finding each would take too long. */
    private static final int MAX_REFUSED_ROWS = 1000;

    private final TableWork work;
    private final Session session;
    private final Layout layout;
    private final Stage stage;
    private final List<UniqueKey> uniqueKeys;
    private Counts counts = Counts.NONE;

    Upsert(TableWork work) {
        this.work = work;
        session = work.session();
        layout = work.layout();
        stage = work.stage();
        uniqueKeys = UniqueKey.of(work);
    }

    /** Whether the server refuses to update the column. */
    static boolean isFixed(Dialect dialect, Layout.Field field) {
        return field.column().identity()
                && dialect.ddl().identityInsert("", "ON").isPresent();
    }

    Counts run() {
        SqlFailure failure = attempt();
        if (failure == null) {
            return counts;
        }
        // Only now, since switching a constraint off locks readers out of the table until the commit.
        List<Result> constraints = work.dialect()
                .catalog()
                .listConstraints(layout.name())
                .map(session::query)
                .orElse(List.of());
        switchConstraints(constraints, "NOCHECK");
        if (!constraints.isEmpty()) {
            failure = attempt();
        }
        while (failure != null && !writeInParts()) {
            failure = attempt();
        }
        switchConstraints(constraints, "CHECK");
        return counts;
    }

    private @Nullable SqlFailure attempt() {
        // A row that is set aside keeps its old value, which may in turn block another.
        for (boolean again = true; again; ) {
            again = false;
            for (UniqueKey key : uniqueKeys) {
                again |= key.setAsideDuplicates();
            }
        }
        return session.attempt("upsert", () -> counts = makeRoom().plus(write(Stage.TO_WRITE)));
    }

    private Counts makeRoom() {
        work.remaps().endReturning(layout, stage);
        Counts total = Counts.NONE;
        for (UniqueKey key : uniqueKeys) {
            total = total.plus(key.makeRoom());
        }
        return total;
    }

    /**
     * Returns false, with all undone, if it has set rows aside. The parts can also all succeed where the whole did not,
     * as on MariaDB 11.4.5, which refuses to insert several selected rows into a table with a BEFORE trigger.
     */
    private boolean writeInParts() {
        Map<Long, String> refused = new HashMap<>();
        Runnable undo = session.savepoint("parts");
        counts = makeRoom();
        writePart(Long.MIN_VALUE + 1, Long.MAX_VALUE, refused);
        if (!refused.isEmpty()) {
            undo.run();
            refused.forEach(stage::setAside);
        }
        return refused.isEmpty();
    }

    private void writePart(long from, long to, Map<Long, String> refused) {
        String rows = Stage.TO_WRITE + " AND s.seq BETWEEN " + from + " AND " + to;
        SqlFailure failure = session.attempt("part", () -> counts = counts.plus(write(rows)));
        if (failure == null) {
            return;
        }
        if (refused.size() == MAX_REFUSED_ROWS) {
            throw failure;
        }
        Result range = session.query("SELECT MIN(s.seq), MAX(s.seq) FROM " + stage.from() + " WHERE " + rows)
                .get(0);
        if (range.optionalText(0) == null) {
            throw failure;
        }
        long first = range.number(0);
        long last = range.number(1);
        if (first == last) {
            refused.put(
                    first,
                    "A trigger, index or column of the mirror's table stands in its way: " + failure.getMessage());
        } else {
            long middle = first + (last - first) / 2;
            writePart(first, middle, refused);
            writePart(middle + 1, last, refused);
        }
    }

    private Counts write(String rows) {
        long updated = update(rows);
        // An INSERT that read its own table would make MariaDB buffer every row first.
        stage.delete("JOIN " + layout.from() + " ON " + layout.sameKey("s"), rows);
        return new Counts(insert(rows), updated, 0, 0, 0);
    }

    /** A text key is written too, since its letter case may have changed. */
    private long update(String rows) {
        String values = layout.fields().stream()
                .filter(field -> field.inKey() ? field.column().isText() : !isFixed(work.dialect(), field))
                .map(field -> field.target() + " = " + field.in("s") + ", ")
                .collect(joining());
        return session.execute(layout.update(
                "JOIN " + stage.from() + " ON " + layout.sameKey("s"),
                values + "t." + SyncColumns.HASH + " = s.row_hash, t." + SyncColumns.DELETED + " = 0, t."
                        + SyncColumns.LAST_SEEN + " = " + work.dialect().now() + ", "
                        + SyncColumns.touching(work.dialect()),
                rows));
    }

    private long insert(String rows) {
        Dialect dialect = work.dialect();
        switchIdentityInsert("ON");
        try {
            return session.execute("INSERT INTO " + dialect.table(layout.name()) + " ("
                    + dialect.quoteAll(layout.fields().stream()
                            .map(field -> field.column().name())
                            .toList()) + ", "
                    + String.join(", ", SyncColumns.ALL) + ") SELECT "
                    + layout.fields().stream().map(field -> field.in("s")).collect(joining(", "))
                    + ", s.row_hash, 0, " + dialect.now() + ", " + dialect.now() + " FROM " + stage.from() + " WHERE "
                    + rows);
        } finally {
            switchIdentityInsert("OFF");
        }
    }

    private void switchIdentityInsert(String onOrOff) {
        if (layout.fields().stream().anyMatch(field -> field.column().identity())) {
            work.dialect().ddl().identityInsert(layout.name(), onOrOff).ifPresent(session::execute);
        }
    }

    private void switchConstraints(List<Result> constraints, String check) {
        constraints.forEach(
                row -> session.execute("ALTER TABLE " + row.text(0) + " " + check + " CONSTRAINT " + row.text(1)));
    }
}
