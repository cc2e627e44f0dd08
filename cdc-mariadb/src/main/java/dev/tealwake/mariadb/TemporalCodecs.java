package dev.tealwake.mariadb;

import dev.tealwake.schemas.Kind;
import dev.tealwake.schemas.Row;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.util.function.BiConsumer;

/**
 * Dates and times. Scans select them as text or numbers, which keeps the drivers' time zones and calendars out of it,
 * and lets zero dates through.
 */
final class TemporalCodecs {
    private static final long MICROS_PER_HOUR = 3_600_000_000L;
    private static final long MICROS_PER_MINUTE = 60_000_000L;

    private TemporalCodecs() {}

    /** With {@code asText}, the value is the text that SELECT shows, in UTC for a TIMESTAMP. */
    static ColumnCodec of(NativeColumn column, boolean asText) {
        String name = Sql.quote(column.name());
        if (column.dataType().equals("time")) {
            BiConsumer<Long, Row> add = asText
                    ? (micros, row) -> row.addText(timeText(micros, column.scale()))
                    : (micros, row) -> row.addLong(micros);
            return new ColumnCodec(
                    asText ? Kind.VARCHAR : Kind.INTERVAL,
                    "CAST(" + name + " AS CHAR)",
                    ColumnCodecs.object(ResultSet::getString, (value, row) -> add.accept(parseTime(value), row)),
                    (cell, row) -> add.accept((Long) cell, row));
        }
        boolean dateOnly = column.dataType().equals("date");
        BiConsumer<WallClock, Row> add = asText
                ? (clock, row) -> row.addText(dateOnly ? clock.dateText() : clock.text(column.scale()))
                : dateOnly ? WallClock::addDate : WallClock::addTimestamp;
        ColumnCodec.FromLog fromLog = (cell, row) -> add.accept((WallClock) cell, row);
        if (column.dataType().equals("timestamp")) {
            // The stored instant, since its text in the session's zone is ambiguous when clocks go back.
            String seconds =
                    "CAST(IF(" + name + " IS NULL, NULL, IFNULL(UNIX_TIMESTAMP(" + name + "), 0)) AS DECIMAL(20,6))";
            return new ColumnCodec(
                    asText ? Kind.VARCHAR : Kind.TIMESTAMPTZ,
                    seconds,
                    ColumnCodecs.object(
                            ResultSet::getBigDecimal,
                            (value, row) -> add.accept(
                                    WallClock.ofTimestamp(
                                            value.movePointRight(6).longValueExact()),
                                    row)),
                    fromLog);
        }
        ColumnCodec.FromResult fromResult = (result, index, row) -> {
            byte[] value = result.getBytes(index);
            if (value == null) {
                row.addNull();
            } else {
                add.accept(WallClock.parse(value), row);
            }
        };
        return new ColumnCodec(
                asText ? Kind.VARCHAR : dateOnly ? Kind.DATE : Kind.TIMESTAMP,
                // As CHAR, the server would convert it to UTF-8, a character at a time.
                "CAST(" + name + " AS BINARY)",
                fromResult,
                fromLog);
    }

    private static long parseTime(String text) {
        String[] parts = text.replace("-", "").split(":", -1);
        long micros = Long.parseLong(parts[0]) * MICROS_PER_HOUR
                + Long.parseLong(parts[1]) * MICROS_PER_MINUTE
                + new BigDecimal(parts[2]).movePointRight(6).longValueExact();
        return text.startsWith("-") ? -micros : micros;
    }

    private static String timeText(long micros, int digits) {
        long size = Math.abs(micros);
        return (micros < 0 ? "-" : "")
                + WallClock.timeText(
                        size / MICROS_PER_HOUR,
                        size / MICROS_PER_MINUTE % 60,
                        size / 1_000_000 % 60,
                        size % 1_000_000,
                        digits);
    }
}
