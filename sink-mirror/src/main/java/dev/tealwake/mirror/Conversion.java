package dev.tealwake.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tealwake.schemas.NumericText;
import dev.tealwake.schemas.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns a source's values into what one column stores: a {@code Long}, {@code BigDecimal}, {@code Double}, bytes or
 * text. It refuses whatever the server would round, cut or replace.
 *
 * @param rounds whether the settings chose the type, and so asked for fractions to be rounded to it
 */
record Conversion(
        Dialect dialect,
        StoredColumn column,
        boolean rounds,
        @Nullable String decimalMark) {
    /** Its message leaves out the value, since reasons may be logged. */
    static final class UnfitException extends Exception {
        private static final long serialVersionUID = 1;

        UnfitException(String reason) {
            super(reason, null, false, false);
        }
    }

    @Nullable
    Object store(@Nullable Object value) throws UnfitException {
        try {
            Object stored = value == null ? null : convert(value);
            if (stored == null && !column.nullable()) {
                throw unfit("is missing, and the mirror's column is NOT NULL");
            }
            return stored;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeParseException e) {
            throw unfit();
        }
    }

    UnfitException unfit(String what) {
        return new UnfitException("The value of " + column.name() + " " + what);
    }

    private @Nullable Object convert(Object value) throws UnfitException {
        SqlType type = column.type();
        return switch (type.family()) {
            case NUMBER -> exact(number(value), type);
            case FLOAT, DOUBLE -> approximate(value, type);
            case TEXT, OTHER -> {
                String text = text(value);
                require(type.length(text) <= type.size() && (!column.isText() || dialect.canStore(column, text)));
                yield text;
            }
            case BINARY -> {
                byte[] bytes =
                        value instanceof byte[] given ? given : text(value).getBytes(UTF_8);
                // A binary column of fixed length pads what is shorter.
                require(type.sql().startsWith("binary") ? bytes.length == type.size() : bytes.length <= type.size());
                yield bytes;
            }
            case DATE, DATETIME -> moment(dateTime(value), type);
            case TIME -> {
                require(
                        value instanceof Duration duration
                                ? hasDigits(duration.toNanosPart(), type)
                                : value instanceof String);
                yield text(value);
            }
            case UUID -> {
                require(UUID.fromString(text(value)).toString().equalsIgnoreCase(text(value)));
                yield text(value);
            }
        };
    }

    private @Nullable BigDecimal number(Object value) throws UnfitException {
        if (value instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        String plain = value instanceof String text ? NumericText.normalize(text, decimalMark) : value.toString();
        if (NumericText.AMBIGUOUS.equals(plain)) {
            throw unfit("could have a decimal point or a decimal comma. Set `decimal_mark`");
        }
        return plain == null ? null : value instanceof BigDecimal exact ? exact : new BigDecimal(plain);
    }

    private @Nullable Object exact(@Nullable BigDecimal number, SqlType type) throws UnfitException {
        if (number == null) {
            return null;
        }
        BigDecimal scaled = number.setScale(
                type.scale(), rounds && type.scale() > 0 ? RoundingMode.HALF_UP : RoundingMode.UNNECESSARY);
        require(type.covers(scaled));
        return type.fitsLong() ? (Object) scaled.longValueExact() : scaled;
    }

    private @Nullable Double approximate(Object value, SqlType type) throws UnfitException {
        if (value instanceof Double same && type.family() == SqlType.Family.DOUBLE) {
            require(Double.isFinite(same));
            return same;
        }
        BigDecimal number = number(value);
        if (number == null) {
            return null;
        }
        boolean single = type.family() == SqlType.Family.FLOAT;
        BigDecimal back =
                new BigDecimal(single ? Float.toString(number.floatValue()) : Double.toString(number.doubleValue()));
        require(rounds || back.compareTo(number) == 0);
        return single ? (double) number.floatValue() : number.doubleValue();
    }

    /** ISO 8601 with a T is the one form that SQL Server reads alike in every language. */
    private String moment(LocalDateTime time, SqlType type) throws UnfitException {
        boolean dateOnly = type.family() == SqlType.Family.DATE;
        require(type.covers(BigDecimal.valueOf(time.getYear()))
                && hasDigits(time.get(ChronoField.NANO_OF_SECOND), type)
                && (!dateOnly || time.toLocalTime().equals(LocalTime.MIDNIGHT)));
        return (dateOnly ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME).format(time);
    }

    private static boolean hasDigits(int nanos, SqlType type) {
        return nanos == 0 || BigDecimal.valueOf(nanos, 9).stripTrailingZeros().scale() <= type.scale();
    }

    private static LocalDateTime dateTime(Object value) {
        return switch (value) {
            case LocalDateTime time -> time;
            case Instant instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            case LocalDate date -> date.atStartOfDay();
            default -> {
                String text = value.toString().strip().replace(' ', 'T');
                yield text.contains("T")
                        ? LocalDateTime.parse(text)
                        : LocalDate.parse(text).atStartOfDay();
            }
        };
    }

    private static String text(Object value) {
        if (value instanceof Duration duration) {
            Duration length = duration.abs();
            String whole = String.format(
                    Locale.ROOT, "%02d:%02d:%02d", length.toHours(), length.toMinutesPart(), length.toSecondsPart());
            int micros = length.toNanosPart() / 1000;
            return (duration.isNegative() ? "-" : "")
                    + whole
                    + (micros == 0 ? "" : String.format(Locale.ROOT, ".%06d", micros));
        }
        return Values.text(value);
    }

    private void require(boolean fits) throws UnfitException {
        if (!fits) {
            throw unfit();
        }
    }

    private UnfitException unfit() {
        return unfit("does not fit " + column.type().sql() + ". Correct it, or change the column's type");
    }
}
