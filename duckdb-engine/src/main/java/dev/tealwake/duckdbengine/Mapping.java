package dev.tealwake.duckdbengine;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one source column reaches its column in the target, as SQL over {@link ArrowRows}.
 *
 * @param input the Arrow column's name
 * @param type the type in the target, as DuckDB spells it
 */
public record Mapping(
        Column column,
        String input,
        String type,
        boolean inKey,
        @Nullable String decimalMark) {
    private static final Pattern INTEGER = Pattern.compile("U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|BIGNUM");
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\(\\d+,(\\d+)\\)");
    private static final Pattern FRACTIONAL = Pattern.compile("FLOAT|DOUBLE|DECIMAL\\(.*\\)");

    /** The type that the column gets unless the target already has another for it. */
    public static String wantedType(Column column) {
        return spell(requireNonNullElse(column.declaredType(), column.type()));
    }

    public String name() {
        return DuckDb.quote(column.name());
    }

    boolean converts() {
        return !type.equals(spell(column.type()));
    }

    /** Keys are left as they are, since two spellings of one number are still two keys. */
    boolean readsNumericText() {
        return column.kind() == Kind.VARCHAR
                && !inKey
                && (INTEGER.matcher(type).matches() || FRACTIONAL.matcher(type).matches());
    }

    /** The value to store. */
    public String value() {
        if (column.kind() == Kind.INTERVAL && type.equals("TIME")) {
            return "CASE WHEN " + input + " >= INTERVAL 0 HOUR AND " + input
                    + " < INTERVAL 24 HOUR THEN TIME '00:00' + " + input + " END";
        }
        return converts() ? "TRY_CAST(" + input + " AS " + type + ")" : input;
    }

    /** The WHEN clauses that give a reason if the value cannot be stored. */
    String checks() {
        if (!converts()) {
            return "";
        }
        String checks = when(
                input + " IS NOT NULL AND " + value() + " IS NULL",
                "does not convert to " + type + ". Correct it, or give the column another type under `types`");
        if (inKey) {
            return checks
                    + when(
                            "NOT (" + isExact() + ")",
                            "would change as a " + type
                                    + ", and so could clash with another key. Give the column its own type under `types`");
        }
        if (INTEGER.matcher(type).matches()) {
            String fraction = "regexp_matches(CAST(" + input + " AS VARCHAR), '\\.\\d*[1-9]\\d*$|e-')";
            checks += when(
                    fraction,
                    "has a fraction, which " + type + " cannot hold. Give the column another type under `types`");
        }
        // Nobody asked for a type that was only found in the target, so it may not alter a value.
        if (column.declaredType() == null && !type.equals("VARCHAR")) {
            checks += when(
                    column.kind() == Kind.VARCHAR ? altersText() : "NOT (" + readsTheSame() + ")",
                    "would be rounded or cut as a " + type
                            + ". Under `types`, give the column a wider type, or this one to allow that");
        }
        return checks;
    }

    /** Text has many spellings of one value, so it is compared with what a wider type reads from it. */
    private String altersText() {
        String wider = FRACTIONAL.matcher(type).matches() ? "DOUBLE" : type.equals("DATE") ? "TIMESTAMP" : null;
        if (wider == null) {
            return "false";
        }
        String differs = "TRY_CAST(CAST(" + value() + " AS VARCHAR) AS " + wider + ") <> TRY_CAST(" + input + " AS "
                + wider + ")";
        // A DECIMAL may have more digits than a DOUBLE tells apart.
        Matcher decimal = DECIMAL.matcher(type);
        return decimal.matches()
                ? differs + " OR regexp_matches(" + input + ", '\\.\\d{" + decimal.group(1) + ",}[1-9]0*$')"
                : differs;
    }

    /** Looser than {@link #isExact}: a float counts as the number that it prints as, such as 19.99. */
    private String readsTheSame() {
        String printed = "CAST(" + value() + " AS VARCHAR)";
        return column.kind() == Kind.DECIMAL_TEXT
                ? withoutTrailingZeros(printed) + " IS NOT DISTINCT FROM " + withoutTrailingZeros(input)
                : isExact() + " OR TRY_CAST(" + printed + " AS " + spell(column.type()) + ") IS NOT DISTINCT FROM "
                        + input;
    }

    private static String withoutTrailingZeros(String number) {
        return "regexp_replace(" + number + ", '\\.0*$|(\\.\\d*[1-9])0+$', '\\1')";
    }

    /** Whether the value comes back unchanged from the target's type. */
    String isExact() {
        boolean reversible = converts() && !(column.kind() == Kind.INTERVAL && type.equals("TIME"));
        return reversible
                ? "TRY_CAST(" + value() + " AS " + spell(column.type()) + ") IS NOT DISTINCT FROM " + input
                : "true";
    }

    /** The value itself is left out, since reasons may be logged. */
    String fault(String what) {
        return "The value of " + column.name() + " " + what;
    }

    private String when(String condition, String what) {
        return " WHEN " + condition + " THEN " + DuckDb.literal(fault(what));
    }

    private static String spell(ColumnType type) {
        return type.kind() == Kind.TIMESTAMPTZ
                ? "TIMESTAMP WITH TIME ZONE"
                : type.kind() == Kind.DECIMAL_TEXT ? "VARCHAR" : type.toString();
    }
}
