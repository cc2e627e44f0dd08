package dev.tealwake.ducklake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One table's totals and column bounds.
 *
 * <p>Invariant: a column's row describes the whole table exactly, since readers answer queries from it. A column that
 * cannot be described has no row, for good.
 */
final class TableStatistics {
    private static final String COLUMNS = "ducklake_table_column_stats";

    private record Summary(
            long column,
            boolean hasNull,
            @Nullable Boolean hasNan,
            @Nullable String min,
            @Nullable String max) {}

    private final Sql sql;
    private final long tableId;

    TableStatistics(Sql sql, long tableId) {
        this.sql = sql;
        this.tableId = tableId;
    }

    /** Counts new files in, and returns the id of the first one's first row. */
    long add(LakeTable table, List<NewFile> files) {
        long rows = files.stream().mapToLong(NewFile::rows).sum();
        long bytes = files.stream().mapToLong(NewFile::bytes).sum();
        Optional<Long> nextRowId = sql.first(
                "SELECT next_row_id FROM ducklake_table_stats WHERE table_id = ?", row -> row.getLong(1), tableId);
        if (nextRowId.isEmpty()) {
            sql.insert(
                    "ducklake_table_stats",
                    "table_id, record_count, next_row_id, file_size_bytes",
                    tableId,
                    rows,
                    rows,
                    bytes);
        } else {
            sql.update(
                    "UPDATE ducklake_table_stats SET record_count = record_count + ?, next_row_id = next_row_id + ?, file_size_bytes = file_size_bytes + ? WHERE table_id = ?",
                    rows,
                    rows,
                    bytes,
                    tableId);
        }
        List<Summary> stored = stored();
        List<Summary> updated = stored;
        for (int i = 0; i < files.size(); i++) {
            updated = including(table, updated, files.get(i), nextRowId.isEmpty() && i == 0);
        }
        if (updated.isEmpty() || !Set.copyOf(updated).equals(Set.copyOf(stored))) {
            store(updated);
        }
        return nextRowId.orElse(0L);
    }

    private static List<Summary> including(LakeTable table, List<Summary> before, NewFile file, boolean isFirst) {
        Map<Long, Summary> byColumn = before.stream().collect(toMap(Summary::column, summary -> summary));
        List<Summary> after = new ArrayList<>();
        for (LakeColumn column :
                table.columns().stream().flatMap(LakeColumn::flattened).toList()) {
            ColumnStatistics added = file.statistics().get(column.id());
            Summary earlier = byColumn.get(column.id());
            if (added != null && isComplete(column.type(), added)) {
                if (isFirst) {
                    after.add(new Summary(column.id(), added.nulls() > 0, added.hasNan(), added.min(), added.max()));
                } else if (earlier != null) {
                    widen(column.type(), earlier, added).ifPresent(after::add);
                }
            }
        }
        return after;
    }

    private static boolean isComplete(String type, ColumnStatistics file) {
        return (file.hasNan() != null || !type.startsWith("float"))
                && (file.values() == 0 || (Bounds.isOrdered(type, file.min()) && Bounds.isOrdered(type, file.max())));
    }

    private static Optional<Summary> widen(String type, Summary table, ColumnStatistics file) {
        String min = table.min();
        String max = table.max();
        if (file.values() > 0) {
            // A stored NULL may mean "unknown" as well as "no values so far".
            if (!Bounds.isOrdered(type, min) || !Bounds.isOrdered(type, max)) {
                return Optional.empty();
            }
            min = Collections.min(List.of(requireNonNull(min), requireNonNull(file.min())), Bounds.order(type));
            max = Collections.max(List.of(requireNonNull(max), requireNonNull(file.max())), Bounds.order(type));
        }
        Boolean hasNan = Objects.equals(file.hasNan(), true) ? file.hasNan() : table.hasNan();
        return Optional.of(new Summary(table.column(), table.hasNull() || file.nulls() > 0, hasNan, min, max));
    }

    private List<Summary> stored() {
        return sql.list(
                "SELECT column_id, contains_null, contains_nan, min_value, max_value FROM " + COLUMNS
                        + " WHERE table_id = ?",
                row -> new Summary(
                        row.getLong(1),
                        row.getObject(2) == null || row.getBoolean(2),
                        row.getObject(3) == null ? null : row.getBoolean(3),
                        row.getString(4),
                        row.getString(5)),
                tableId);
    }

    private void store(List<Summary> summaries) {
        sql.update("DELETE FROM " + COLUMNS + " WHERE table_id = ?", tableId);
        List<@Nullable Object[]> rows = new ArrayList<>();
        // Readers before 1.5.4 need at least one row, and all pass over a column that does not exist.
        for (Summary summary : summaries.isEmpty() ? List.of(new Summary(0, true, null, null, null)) : summaries) {
            rows.add(new @Nullable Object[] {
                tableId, summary.column(), summary.hasNull(), summary.hasNan(), summary.min(), summary.max()
            });
        }
        sql.updateEach(
                Sql.insertion(COLUMNS, "table_id, column_id, contains_null, contains_nan, min_value, max_value"), rows);
    }
}
