package dev.tealwake.duckdb;

import dev.tealwake.duckdbengine.DuckDb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The columns of the attached file's tables. They are listed once, since DuckDB goes through all to find one table's. */
final class FileColumns {
    record FileColumn(String name, String type, String defaultValue) {}

    private final DuckDb db;
    private @Nullable Map<String, List<FileColumn>> byTable;
    private boolean hasRecords;

    FileColumns(DuckDb db) {
        this.db = db;
    }

    /** In order. None if there is no such table. */
    List<FileColumn> of(String table) {
        return listed().getOrDefault(table, List.of());
    }

    /** See {@link Bookkeeping#syncedColumns}. */
    List<List<String>> synced(String table) {
        return of(table).isEmpty() || !hasRecords ? List.of() : Bookkeeping.syncedColumns(db, table);
    }

    /** Notes that a table was made anew, or with no columns that it was dropped. */
    void set(String table, List<FileColumn> columns) {
        listed().put(table, columns);
    }

    private Map<String, List<FileColumn>> listed() {
        if (byTable == null) {
            byTable = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (List<String> row : db.rows(
                    "SELECT table_name, column_name, data_type, column_default FROM duckdb_columns() WHERE database_name = 'target' AND schema_name = 'main' ORDER BY column_index")) {
                byTable.computeIfAbsent(row.get(0), table -> new ArrayList<>())
                        .add(new FileColumn(row.get(1), row.get(2), row.get(3)));
            }
            hasRecords = AttachedFile.tables(db, "_tealwake").contains("columns");
        }
        return byTable;
    }
}
