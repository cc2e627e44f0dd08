package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.settings.NamePatterns;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.ColumnType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a source's tables and views are published, and what the settings say about each. */
public record Selection(
        NamePatterns include,
        NamePatterns exclude,
        NamePatterns views,
        Map<String, TableSettings> tables,
        @Nullable String decimalMark) {

    static Selection read(Section source) {
        List<String> views = source.texts("views", List.of());
        Map<String, TableSettings> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Section section = source.section("tables");
        section.names().forEach(name -> tables.put(name, TableSettings.read(section.section(name))));
        return new Selection(
                new NamePatterns(source.texts("include", views.isEmpty() ? List.of("*") : List.of())),
                new NamePatterns(source.texts("exclude", List.of())),
                new NamePatterns(views),
                tables,
                source.decimalMark());
    }

    public boolean selectsTable(String name) {
        return include.matches(name) && !exclude.matches(name);
    }

    public boolean selectsView(String name) {
        return views.matches(name) && !exclude.matches(name);
    }

    public boolean selects(String name, boolean view) {
        return view ? selectsView(name) : selectsTable(name);
    }

    /** The type that {@code types:} gives the column, if any. */
    public @Nullable ColumnType declaredType(String table, String column) {
        return settings(table).types().get(column);
    }

    /** Whether the column stays out of Kafka. The runtime sees to that; a source may also give NULL, and not read it. */
    public boolean excludesColumn(String table, String column) {
        return settings(table).excludeColumns().stream().anyMatch(column::equalsIgnoreCase);
    }

    String targetName(String table) {
        return requireNonNullElse(settings(table).name(), table);
    }

    TableSettings settings(String table) {
        return tables.getOrDefault(table, TableSettings.NONE);
    }

    /** A table whose name is misspelt in the settings, or was changed, must not lose its exclusions. */
    void requireNoStrayExclusion(List<Column> columns, List<SourceTable> found) {
        List<String> excluding = tables.keySet().stream()
                .filter(name -> !settings(name).excludeColumns().isEmpty())
                .toList();
        for (String column : columns.stream().map(Column::name).toList()) {
            for (String name : excluding) {
                if (excludesColumn(name, column) && isMissing(name, found)) {
                    throw new TableException("It has a column " + column + ", which tables." + name
                            + ".exclude_columns keeps out, but no selected table is named " + name
                            + ". Correct that name, or remove the entry");
                }
            }
        }
    }

    /** A backup of a table, or the copy that an online ALTER makes, must not publish what the original keeps out. */
    void requireNoUnguardedCopy(SourceTable table, List<SourceTable> found) {
        if (settings(table.name()).statesExclusions()) {
            return;
        }
        for (SourceTable original : found) {
            List<String> excluded = settings(original.name()).excludeColumns();
            if (!excluded.isEmpty() && hasEveryColumn(table, original)) {
                throw new TableException("It has every column of " + original.name() + ", which keeps out "
                        + String.join(", ", excluded) + ". Exclude it, or set tables." + table.name()
                        + ".exclude_columns, to [] if all may be published");
            }
        }
    }

    private static boolean hasEveryColumn(SourceTable table, SourceTable original) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        table.columns().forEach(column -> names.add(column.name()));
        // A table that cannot be read may be listed without columns.
        return !original.columns().isEmpty()
                && original.columns().stream().map(Column::name).allMatch(names::contains);
    }

    /** A complaint for each name in the settings that the source lacks, since a typo would otherwise go unseen. */
    List<String> unmatched(List<SourceTable> found) {
        if (found.isEmpty()) {
            return List.of("no table or view is selected. Check `include`, `views` and the user's privileges");
        }
        return Stream.of(include.exactNames(), views.exactNames(), tables.keySet())
                .flatMap(Collection::stream)
                .filter(name -> isMissing(name, found))
                .distinct()
                .map(name -> "the settings name " + name + ", which is not among the selected tables and views. "
                        + "Check its spelling, that a view is listed under `views`, and the user's privileges")
                .toList();
    }

    private boolean isMissing(String name, List<SourceTable> found) {
        return !exclude.matches(name)
                && found.stream().noneMatch(table -> table.name().equalsIgnoreCase(name));
    }
}
