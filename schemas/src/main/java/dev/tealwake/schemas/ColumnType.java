package dev.tealwake.schemas;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column's type. Precision and scale are zero for all but {@link Kind#DECIMAL}. */
public record ColumnType(Kind kind, int precision, int scale) {
    private static final int MAX_PRECISION = 38;

    private static final Pattern SYNTAX =
            Pattern.compile("([A-Z_]+)\\s*(?:\\(\\s*(\\d{1,5})\\s*(?:,\\s*(\\d{1,2})\\s*)?\\))?");
    private static final Map<String, Kind> ALIASES = Map.of(
            "BOOL",
            Kind.BOOLEAN,
            "INT",
            Kind.INTEGER,
            "REAL",
            Kind.FLOAT,
            "NUMERIC",
            Kind.DECIMAL,
            "TEXT",
            Kind.VARCHAR,
            "DATETIME",
            Kind.TIMESTAMP);

    public static ColumnType of(Kind kind) {
        return new ColumnType(kind, 0, 0);
    }

    public static ColumnType decimal(int precision, int scale) {
        return precision > MAX_PRECISION ? of(Kind.DECIMAL_TEXT) : new ColumnType(Kind.DECIMAL, precision, scale);
    }

    /** Reads a type as SQL spells it, in any letter case, or throws with the accepted spellings. */
    public static ColumnType parse(String text) {
        Matcher match = SYNTAX.matcher(text.strip().toUpperCase(Locale.ROOT));
        Kind kind = match.matches() ? kindNamed(match.group(1)) : null;
        if (kind == null) {
            throw new IllegalArgumentException("'" + text + "' is not a type. Use one of "
                    + Stream.of(Kind.values())
                            .filter(k -> k != Kind.DECIMAL_TEXT)
                            .map(Kind::name)
                            .collect(joining(", ")));
        }
        if (kind != Kind.DECIMAL) {
            return of(kind);
        }
        int precision = Integer.parseInt(requireNonNullElse(match.group(2), "0"));
        int scale = Integer.parseInt(requireNonNullElse(match.group(3), "0"));
        if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
            throw new IllegalArgumentException(
                    "'" + text + "' needs 1 to 38 digits and a scale within them, such as DECIMAL(18,6)");
        }
        return decimal(precision, scale);
    }

    private static @Nullable Kind kindNamed(String name) {
        return Stream.of(Kind.values())
                .filter(kind -> kind.name().equals(name))
                .findAny()
                .orElse(ALIASES.get(name));
    }

    @Override
    public String toString() {
        return kind == Kind.DECIMAL ? "DECIMAL(" + precision + "," + scale + ")" : kind.name();
    }
}
