package dev.tealwake.runtime.source;

import dev.tealwake.runtime.settings.Section;
import dev.tealwake.schemas.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a source's {@code tables:}.
 *
 * @param name the name in targets, if not the source's
 * @param key a declared key, which the source does not enforce
 * @param types by column, in any letter case
 * @param excludeColumns columns that stay out of Kafka, in any letter case
 * @param statesExclusions whether {@code exclude_columns} is there, if only as an empty list
 */
public record TableSettings(
        @Nullable String name,
        List<String> key,
        Map<String, ColumnType> types,
        @Nullable String decimalMark,
        List<String> excludeColumns,
        boolean statesExclusions) {
    static final TableSettings NONE = new TableSettings(null, List.of(), Map.of(), null, List.of(), false);

    static TableSettings read(Section table) {
        Map<String, ColumnType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Section section = table.section("types");
        section.names()
                .forEach(
                        column -> section.parsed(column, ColumnType::parse).ifPresent(type -> types.put(column, type)));
        return new TableSettings(
                table.has("name") ? table.text("name") : null,
                table.texts("key", List.of()),
                types,
                table.decimalMark(),
                table.texts("exclude_columns", List.of()),
                table.has("exclude_columns"));
    }
}
