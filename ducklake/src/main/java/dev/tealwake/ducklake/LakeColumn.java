package dev.tealwake.ducklake;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column, or a part of a nested one.
 *
 * @param id also its field id in Parquet
 * @param type DuckLake's name for it, such as {@code int64} or {@code list}
 */
public record LakeColumn(long id, String name, String type, List<LakeColumn> children) {
    private static final Pattern INTEGER = Pattern.compile("(u?int)(8|16|32|64)");
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");

    /** Takes the type as DuckDB spells it. */
    public static LakeColumn of(long id, String name, String duckDbType) {
        return DuckDbTypes.column(id, name, duckDbType);
    }

    public String duckDbType() {
        return DuckDbTypes.spell(this);
    }

    public LakeColumn named(String newName) {
        return new LakeColumn(id, newName, type, children);
    }

    /**
     * Whether files written for this column can be read as the other. DuckLake also allows more decimal places, and a
     * float as a double, but DuckDB 1.5 then rounds a filter's constant to the old file's type and finds wrong rows.
     */
    public boolean fits(LakeColumn other) {
        Matcher from = INTEGER.matcher(type);
        Matcher to = INTEGER.matcher(other.type);
        if (from.matches() && to.matches()) {
            return from.group(1).equals(to.group(1)) && number(from, 2) <= number(to, 2);
        }
        if (from.usePattern(DECIMAL).matches() && to.usePattern(DECIMAL).matches()) {
            return number(from, 2) == number(to, 2) && number(from, 1) <= number(to, 1);
        }
        return type.equals(other.type) && children.equals(other.children);
    }

    /** This column and all its parts, depth first. */
    public Stream<LakeColumn> flattened() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(LakeColumn::flattened));
    }

    long lastId() {
        return children.isEmpty() ? id : children.getLast().lastId();
    }

    private static int number(Matcher match, int group) {
        return Integer.parseInt(match.group(group));
    }
}
