package dev.tealwake.testkit;

import static java.util.stream.Collectors.joining;

import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.Kind;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a plain {@code SELECT} shows on MariaDB or MySQL, read as text and sharing no code with the connector. */
public final class PlainSelect {
    private PlainSelect() {}

    /** The table's rows in the form of {@link Rows#lines}. The columns only say how to read the text. */
    public static List<String> lines(Connection connection, String table, List<Column> columns) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET time_zone = '+00:00'");
            ResultSet result = statement.executeQuery("SELECT "
                    + columns.stream().map(PlainSelect::expression).collect(joining(", ")) + " FROM " + quote(table));
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (Column column : columns) {
                    int index = row.size() + 1;
                    row.add(
                            column.kind() == Kind.BLOB
                                    ? result.getBytes(index)
                                    : parse(result.getString(index), column.kind()));
                }
                rows.add(row);
            }
            return Rows.lines(rows);
        }
    }

    private static String expression(Column column) {
        String name = quote(column.name());
        return switch (column.kind()) {
            case BLOB -> name;
            case BOOLEAN, UBIGINT -> "CAST(" + name + " + 0 AS CHAR)";
            case FLOAT, DOUBLE -> "CAST(" + name + " AS DOUBLE)";
            default -> "CAST(" + name + " AS CHAR)";
        };
    }

    private static @Nullable Object parse(@Nullable String text, Kind kind) {
        if (text == null) {
            return null;
        }
        try {
            return switch (kind) {
                case BOOLEAN -> text.equals("1");
                case TINYINT, SMALLINT, INTEGER, BIGINT, UBIGINT, DECIMAL -> new BigDecimal(text);
                case FLOAT -> (float) Double.parseDouble(text);
                case DOUBLE -> Double.parseDouble(text);
                case DATE -> LocalDate.parse(text);
                case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
                case TIMESTAMPTZ -> Instant.parse(text.replace(' ', 'T') + "Z");
                case INTERVAL -> Duration.parse(text.replaceFirst("(-?)(\\d+):(\\d+):(.*)", "$1PT$2H$3M$4S"));
                case DECIMAL_TEXT, VARCHAR, BLOB, UUID -> text;
            };
        } catch (DateTimeParseException zeroDate) {
            return null;
        }
    }

    private static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
