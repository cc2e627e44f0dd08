package dev.tealwake.ducklake;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the catalog's newest state, inside a transaction. */
public final class Metadata {
    static final String VERSION = "1.0";
    private static final int PAGE = 10_000;

    private record ColumnRow(
            long id, String name, String type, @Nullable Long parent) {}

    private final Sql sql;

    Metadata(Sql sql) {
        this.sql = sql;
    }

    public Sql sql() {
        return sql;
    }

    public boolean exists() {
        return sql.hasTable("ducklake_metadata");
    }

    public void checkFormat() {
        if (!setting("version").equals(VERSION)) {
            throw new CatalogException(
                    "The lake's catalog is of DuckLake " + setting("version") + ", and only " + VERSION
                            + " can be written. Use a `catalog` that Tealwake creates, or that DuckDB created with DUCKLAKE_VERSION '"
                            + VERSION + "'");
        }
        if (setting("encrypted").equals("true")) {
            throw new CatalogException("The lake is encrypted, which is not supported. Use another `catalog`");
        }
    }

    public String dataPath() {
        return setting("data_path");
    }

    /** Changes whenever any definition does. */
    public long schemaVersion() {
        return Snapshot.newest(sql).schemaVersion();
    }

    /** The schema of this name in any letter case, or else an empty one that is yet to be created. */
    public LakeSchema schema(String name) {
        LakeSchema schema = schemaAlone(name);
        Map<String, LakeTable> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        sql.list(
                        "SELECT table_id, table_name, path, path_is_relative FROM ducklake_table WHERE schema_id = ? AND end_snapshot IS NULL",
                        row -> new LakeTable(
                                row.getLong(1),
                                row.getString(2),
                                resolve(schema.location(), row, 3),
                                columns(row.getLong(1)),
                                lastColumnId(row.getLong(1))),
                        schema.id())
                .forEach(table -> tables.put(table.name(), table));
        Map<String, String> views = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        sql.list(
                        "SELECT view_name, sql FROM ducklake_view WHERE schema_id = ? AND end_snapshot IS NULL",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        schema.id())
                .forEach(view -> views.put(view.getKey(), view.getValue()));
        return new LakeSchema(schema.id(), schema.name(), schema.location(), tables, views);
    }

    /** The files that hold the table's rows, in the order of their ids. */
    public List<LiveFile> files(LakeTable table) {
        InlinedRows.refuseLive(sql, table);
        Map<Long, String> deletes = new HashMap<>();
        sql.list(
                        "SELECT data_file_id, path, path_is_relative FROM ducklake_delete_file WHERE table_id = ? AND end_snapshot IS NULL",
                        row -> Map.entry(row.getLong(1), resolve(table.location(), row, 2)),
                        table.id())
                .forEach(file -> deletes.put(file.getKey(), file.getValue()));
        return sql.list(
                "SELECT data_file_id, path, path_is_relative, record_count, file_size_bytes, row_id_start, begin_snapshot, partial_max, mapping_id FROM ducklake_data_file WHERE table_id = ? AND end_snapshot IS NULL ORDER BY data_file_id",
                row -> new LiveFile(
                        row.getLong(1),
                        resolve(table.location(), row, 2),
                        row.getLong(4),
                        row.getLong(5),
                        Sql.optionalLong(row, 6),
                        row.getLong(7),
                        Sql.optionalLong(row, 8),
                        row.getObject(9) == null,
                        deletes.get(row.getLong(1))),
                table.id());
    }

    /** The live files that may be merged with each other: those written since the table was altered, without deletions. */
    public List<LiveFile> mergeableFiles(LakeTable table) {
        long altered = sql.first(
                        "SELECT max(begin_snapshot) FROM ducklake_schema_versions WHERE table_id = ?",
                        row -> row.getLong(1),
                        table.id())
                .orElse(0L);
        boolean partitioned = sql.exists(
                "SELECT 1 FROM ducklake_partition_info WHERE table_id = ? AND end_snapshot IS NULL", table.id());
        return partitioned || InlinedRows.hasDeletions(sql, table)
                ? List.of()
                : files(table).stream()
                        .filter(file ->
                                file.beginSnapshot() >= altered && file.hasFieldIds() && file.deleteFile() == null)
                        .toList();
    }

    /** Passes on the path of each data file that any snapshot needs, or that awaits clean-up, if it contains the text. */
    public void forEachPath(String containing, Consumer<String> each) {
        for (String table : List.of("ducklake_data_file", "ducklake_files_scheduled_for_deletion")) {
            long last = -1;
            for (boolean more = true; more; ) {
                List<Map.Entry<Long, String>> page = sql.list(
                        "SELECT data_file_id, path FROM " + table
                                + " WHERE data_file_id > ? AND path LIKE ? ORDER BY data_file_id LIMIT " + PAGE,
                        row -> Map.entry(row.getLong(1), row.getString(2)),
                        last,
                        "%" + containing + "%");
                page.forEach(file -> each.accept(file.getValue()));
                more = page.size() == PAGE;
                last = more ? page.get(PAGE - 1).getKey() : last;
            }
        }
    }

    /** Without its tables and views. */
    LakeSchema schemaAlone(String name) {
        String dataPath = dataPath();
        return sql
                .list(
                        "SELECT schema_id, schema_name, path, path_is_relative FROM ducklake_schema WHERE end_snapshot IS NULL",
                        row -> new LakeSchema(
                                row.getLong(1), row.getString(2), resolve(dataPath, row, 3), Map.of(), Map.of()))
                .stream()
                .filter(schema -> schema.name().equalsIgnoreCase(name))
                .findAny()
                .orElse(LakeSchema.planned(name, dataPath));
    }

    /** Throws unless the table still has the columns that its files were written for. Dropping a table ends them too. */
    void checkUnchanged(LakeTable table) {
        if (!columns(table.id()).equals(table.columns())) {
            throw CatalogException.conflict(table.name());
        }
    }

    long lastColumnId(long tableId) {
        return sql.first(
                        "SELECT max(column_id) FROM ducklake_column WHERE table_id = ?", row -> row.getLong(1), tableId)
                .orElse(0L);
    }

    private List<LakeColumn> columns(long tableId) {
        return children(
                null,
                sql.list(
                        "SELECT column_id, column_name, column_type, parent_column FROM ducklake_column WHERE table_id = ? AND end_snapshot IS NULL ORDER BY column_order",
                        row -> new ColumnRow(
                                row.getLong(1), row.getString(2), row.getString(3), Sql.optionalLong(row, 4)),
                        tableId));
    }

    private static List<LakeColumn> children(@Nullable Long parent, List<ColumnRow> rows) {
        return rows.stream()
                .filter(row -> Objects.equals(row.parent(), parent))
                .map(row -> new LakeColumn(row.id(), row.name(), row.type(), children(row.id(), rows)))
                .toList();
    }

    private String setting(String key) {
        return sql.first(
                        "SELECT value FROM ducklake_metadata WHERE key = ? AND scope IS NULL",
                        row -> row.getString(1),
                        key)
                .orElse("");
    }

    /** Reads a path, and the column after it that says whether it is relative. */
    private static String resolve(String parent, ResultSet row, int pathColumn) throws SQLException {
        String path = row.getString(pathColumn);
        return path == null ? parent : row.getBoolean(pathColumn + 1) ? parent + path : path;
    }
}
