package dev.tealwake.runtime.source;

import dev.tealwake.runtime.TableException;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.TableSchema;
import java.util.List;
import java.util.Set;

/**
 * A source table with the settings applied.
 *
 * @param keyEnforced whether the source itself keeps the key unique and not null
 */
record TablePlan(SourceTable source, TableSchema schema, boolean keyEnforced) {
    /** Throws a {@link TableException} if the settings do not fit the table. */
    static TablePlan of(SourceTable table, List<SourceTable> all, Selection selection) {
        TableSettings settings = selection.settings(table.name());
        // A misspelt or renamed column must not be published in place of the one that was meant.
        settings.excludeColumns().forEach(column -> find(table.name(), table.columns(), column, "exclude_columns"));
        List<Column> columns = table.columns().stream()
                .filter(column -> !selection.excludesColumn(table.name(), column.name()))
                .map(column -> new Column(
                        column.name(), column.type(), settings.types().get(column.name())))
                .toList();
        selection.requireNoStrayExclusion(columns, all);
        selection.requireNoUnguardedCopy(table, all);
        if (columns.isEmpty() && !table.columns().isEmpty()) {
            throw new TableException("tables." + table.name()
                    + ".exclude_columns leaves no column. List the table under `exclude` instead");
        }
        settings.types().keySet().forEach(column -> find(table.name(), columns, column, "types"));
        List<String> declared = settings.key().stream()
                .map(column -> find(table.name(), columns, column, "key"))
                .distinct()
                .toList();
        boolean keyEnforced = !table.key().isEmpty()
                && table.key().stream().noneMatch(column -> selection.excludesColumn(table.name(), column))
                && (declared.isEmpty() || Set.copyOf(declared).equals(Set.copyOf(table.key())));
        List<String> key = keyEnforced ? table.key() : declared;
        String name = selection.targetName(table.name());
        String decimalMark = settings.decimalMark() != null ? settings.decimalMark() : selection.decimalMark();
        TableSchema schema = key.isEmpty()
                ? TableSchema.keyless(name, columns, decimalMark)
                : new TableSchema(name, columns, key, decimalMark);
        return new TablePlan(table, schema, keyEnforced);
    }

    private static String find(String table, List<Column> columns, String column, String setting) {
        List<String> names = columns.stream().map(Column::name).toList();
        return names.stream()
                .filter(column::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new TableException("tables." + table + "." + setting + " names the column " + column
                        + ", but there are only: " + String.join(", ", names)));
    }
}
