package dev.tealwake.ducklake;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates between DuckDB's type names and DuckLake's. One unknown name would break every query on the lake. */
final class DuckDbTypes {
    private static final Map<String, String> RENAMED = Map.ofEntries(
            Map.entry("TINYINT", "int8"),
            Map.entry("SMALLINT", "int16"),
            Map.entry("INTEGER", "int32"),
            Map.entry("BIGINT", "int64"),
            Map.entry("UTINYINT", "uint8"),
            Map.entry("USMALLINT", "uint16"),
            Map.entry("UINTEGER", "uint32"),
            Map.entry("UBIGINT", "uint64"),
            Map.entry("FLOAT", "float32"),
            Map.entry("DOUBLE", "float64"),
            Map.entry("TIMESTAMP WITH TIME ZONE", "timestamptz"),
            Map.entry("TIME WITH TIME ZONE", "timetz"));
    private static final Pattern SAME = Pattern.compile(
            "BOOLEAN|VARCHAR|JSON|BLOB|UUID|DATE|TIME|INTERVAL|TIMESTAMP(_S|_MS|_NS)?|DECIMAL\\(\\d+,\\d+\\)");
    private static final Pattern LIST = Pattern.compile("(.*)\\[\\d*]", Pattern.DOTALL);
    private static final Pattern NESTED = Pattern.compile("(STRUCT|MAP)\\((.*)\\)", Pattern.DOTALL);
    private static final Pattern FIELD = Pattern.compile("(?:\"((?:[^\"]|\"\")*)\"|(\\w+)) (.*)", Pattern.DOTALL);

    private DuckDbTypes() {}

    static LakeColumn column(long id, String name, String type) {
        Matcher list = LIST.matcher(type);
        if (list.matches()) {
            return new LakeColumn(id, name, "list", List.of(column(id + 1, "element", list.group(1))));
        }
        Matcher nested = NESTED.matcher(type);
        if (!nested.matches()) {
            return new LakeColumn(id, name, plain(name, type), List.of());
        }
        List<LakeColumn> children = new ArrayList<>();
        for (String part : split(nested.group(2))) {
            long next = 1 + (children.isEmpty() ? id : children.getLast().lastId());
            Matcher field = FIELD.matcher(part);
            if (nested.group(1).equals("MAP")) {
                children.add(column(next, children.isEmpty() ? "key" : "value", part));
            } else if (field.matches()) {
                children.add(column(
                        next,
                        field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\""),
                        field.group(3)));
            } else {
                throw unsupported(name, type);
            }
        }
        return new LakeColumn(id, name, nested.group(1).toLowerCase(Locale.ROOT), List.copyOf(children));
    }

    static String spell(LakeColumn column) {
        Stream<LakeColumn> children = column.children().stream();
        return switch (column.type()) {
            case "list" -> spell(column.children().get(0)) + "[]";
            case "map" -> children.map(DuckDbTypes::spell).collect(joining(", ", "MAP(", ")"));
            case "struct" ->
                children.map(field -> Quoting.name(field.name()) + " " + spell(field))
                        .collect(joining(", ", "STRUCT(", ")"));
            default ->
                RENAMED.entrySet().stream()
                        .filter(names -> names.getValue().equals(column.type()))
                        .map(Map.Entry::getKey)
                        .findAny()
                        .orElse(column.type().toUpperCase(Locale.ROOT));
        };
    }

    private static String plain(String name, String type) {
        if (type.endsWith("HUGEINT")) {
            // A sum of integers has this type, which Parquet would store as a double.
            return "decimal(38,0)";
        }
        if (type.startsWith("ENUM(")) {
            return "varchar";
        }
        if (!RENAMED.containsKey(type) && !SAME.matcher(type).matches()) {
            throw unsupported(name, type);
        }
        return RENAMED.getOrDefault(type, type.toLowerCase(Locale.ROOT));
    }

    /** At the commas that are outside quotes and brackets. */
    private static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (quote != 0) {
                quote = next == quote ? 0 : quote;
            } else if (next == '"' || next == '\'') {
                quote = next;
            } else if (next == '(' || next == ')') {
                depth += next == '(' ? 1 : -1;
            } else if (next == ',' && depth == 0) {
                parts.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    private static IllegalArgumentException unsupported(String name, String type) {
        return new IllegalArgumentException(
                name + " is of the type " + type + ", which a lake cannot hold. CAST it to another");
    }
}
