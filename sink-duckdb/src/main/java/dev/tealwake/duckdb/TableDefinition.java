package dev.tealwake.duckdb;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tealwake.duckdb.FileColumns.FileColumn;
import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Mapping;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Decides the columns of a table that is about to be loaded. What Tealwake chose follows the source. What it found in
 * the file stays: other columns, other types, and the order.
 */
final class TableDefinition {
    private final FileColumns file;

    private final TableSchema schema;
    private final List<FileColumn> columns = new ArrayList<>();
    private final boolean adopted;

    TableDefinition(FileColumns file, TableSchema schema) {
        this.file = file;
        this.schema = schema;
        Map<String, FileColumn> existing = byName();
        List<FileColumn> inFileOrder = file.of(schema.name());
        inFileOrder.forEach(column -> existing.put(column.name(), column));
        // For each column synced before, the type that it would have had in a new table.
        Map<String, String> synced = byName();
        List<List<String>> records = file.synced(schema.name());
        records.forEach(record -> synced.put(record.get(0), record.get(1)));
        adopted = !inFileOrder.isEmpty()
                && (!synced.keySet().containsAll(existing.keySet())
                        || records.stream().anyMatch(record -> record.get(2).equals("true")));

        Map<String, FileColumn> wanted = byName();
        for (Column column : schema.columns()) {
            FileColumn found = existing.get(column.name());
            boolean follows = found == null
                    || column.declaredType() != null
                    || found.type().equals(synced.get(column.name()));
            String type = found == null || follows ? Mapping.wantedType(column) : found.type();
            wanted.put(
                    column.name(), new FileColumn(adopted && found != null ? found.name() : column.name(), type, ""));
        }
        for (FileColumn column : adopted ? inFileOrder : List.<FileColumn>of()) {
            if (wanted.containsKey(column.name()) || !synced.containsKey(column.name())) {
                columns.add(requireNonNullElse(wanted.remove(column.name()), column));
            }
        }
        schema.columns().stream()
                .map(column -> wanted.get(column.name()))
                .filter(Objects::nonNull)
                .forEach(columns::add);
    }

    /** The types of the table's columns as the file has them now, by name in any letter case. */
    static Map<String, String> typesInFile(FileColumns file, String table) {
        return types(file.of(table));
    }

    Map<String, String> types() {
        return types(columns);
    }

    /** Makes the table anew, empty and without indexes or constraints, which would slow each change. */
    void create(DuckDb db) {
        String definitions = columns.stream()
                .map(column -> DuckDb.quote(column.name()) + " " + column.type()
                        + (column.defaultValue().isEmpty() ? "" : " DEFAULT " + column.defaultValue()))
                .collect(joining(", "));
        db.execute("CREATE OR REPLACE TABLE " + AttachedFile.table(schema.name()) + " (" + definitions + ")");
        Bookkeeping.recordColumns(db, schema, adopted);
        file.set(schema.name(), columns);
    }

    private static Map<String, String> types(List<FileColumn> columns) {
        Map<String, String> types = byName();
        columns.forEach(column -> types.put(column.name(), column.type()));
        return types;
    }

    private static <T> Map<String, T> byName() {
        return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    }
}
