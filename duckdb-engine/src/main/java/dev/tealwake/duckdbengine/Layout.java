package dev.tealwake.duckdbengine;

import static java.util.stream.Collectors.joining;

import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a source table's columns map, by name, onto its table in a target. It writes the SQL over {@link ArrowRows}. */
public record Layout(String table, List<Mapping> mappings) {
    /** Of {@link TableSchema#SET_ASIDE}: the row's key is {@code c0}, and the reason {@code c1}. */
    public static final Layout NOTES = of(TableSchema.SET_ASIDE, Map.of(), null);

    /** Takes the types of the target's columns by name; a column that is not among them gets its own type. */
    public static Layout of(TableSchema schema, Map<String, String> types, @Nullable String sinkDecimalMark) {
        String decimalMark = schema.decimalMark() != null ? schema.decimalMark() : sinkDecimalMark;
        List<Mapping> mappings = new ArrayList<>();
        for (Column column : schema.columns()) {
            mappings.add(new Mapping(
                    column,
                    "c" + mappings.size(),
                    types.getOrDefault(column.name(), Mapping.wantedType(column)),
                    schema.key().contains(column.name()),
                    decimalMark));
        }
        return new Layout(schema.name(), mappings);
    }

    boolean converts() {
        return mappings.stream().anyMatch(Mapping::converts);
    }

    public String names() {
        return mappings.stream().map(Mapping::name).collect(joining(", "));
    }

    /** The values to store, each under its column's name. */
    public String values() {
        return mappings.stream()
                .map(mapping -> mapping.value() + " AS " + mapping.name())
                .collect(joining(", "));
    }

    /** Why a row cannot be stored, or NULL. */
    public String fault() {
        return "CASE WHEN fault IS NOT NULL THEN fault"
                + mappings.stream().map(Mapping::checks).collect(joining()) + " END";
    }

    /** Something about each key column, joined. */
    public String keys(Function<Mapping, String> each, String separator) {
        return mappings.stream().filter(Mapping::inKey).map(each).collect(joining(separator));
    }

    /** Whether the key would be stored as it is. One that would not may have become another row's. */
    public String hasExactKey() {
        return "bad_key IS NULL AND " + keys(Mapping::isExact, " AND ");
    }

    /** The key as people read it. */
    public String keyText() {
        return keys(key -> "CAST(" + key.input() + " AS VARCHAR)", " || ', ' || ");
    }

    /** Text that no two keys share. */
    public String keyId() {
        return keys(key -> "md5(CAST(" + key.input() + " AS VARCHAR))", " || ");
    }

    /** The last of each key's events, among those that a relation holds. */
    public String latest(String events) {
        return "(FROM " + events + " WHERE seq IN (SELECT max(seq) FROM " + events + " GROUP BY "
                + keys(Mapping::input, ", ") + "))";
    }

    /** Whether rows of the table, as {@code old}, and of {@link #values}, as {@code new}, have the same key. */
    public String sameKey() {
        return keys(key -> "old." + key.name() + " = new." + key.name(), " AND ");
    }
}
