package dev.tealwake.duckdbengine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import dev.tealwake.schemas.NumericText;
import dev.tealwake.schemas.RowReader;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.Text;
import org.jspecify.annotations.Nullable;

/** Fills one Arrow vector from encoded values. */
final class ArrowColumn {
    private final Mapping mapping;
    private final Kind kind;
    private final boolean numericText;
    private final FieldVector vector;

    ArrowColumn(Mapping mapping, BufferAllocator allocator, int rows) {
        this.mapping = mapping;
        kind = mapping.column().kind();
        numericText = mapping.readsNumericText();
        Map<String, String> metadata = kind == Kind.UUID
                ? Map.of("ARROW:extension:name", "arrow.uuid", "ARROW:extension:metadata", "")
                : Map.of();
        vector = new FieldType(true, arrowType(mapping.column().type()), null, metadata)
                .createNewSingleVector(mapping.input(), allocator, null);
        vector.setInitialCapacity(Math.max(1, rows));
        vector.allocateNew();
    }

    boolean inKey() {
        return mapping.inKey();
    }

    FieldVector vector() {
        return vector;
    }

    /** Reads a value that is not NULL, and returns why it cannot be stored, or null. */
    @Nullable
    String read(RowReader reader, int row) {
        switch (kind) {
            case BOOLEAN -> ((BitVector) vector).set(row, reader.readBoolean() ? 1 : 0);
            case TINYINT, SMALLINT, INTEGER -> {
                return smallInteger(reader.readLong(), row);
            }
            case BIGINT -> ((BigIntVector) vector).set(row, reader.readLong());
            case UBIGINT -> ((UInt8Vector) vector).set(row, lowBits(reader, reader.readLength()));
            case FLOAT -> ((Float4Vector) vector).set(row, reader.readFloat());
            case DOUBLE -> ((Float8Vector) vector).set(row, reader.readDouble());
            case DECIMAL -> decimal(reader, row);
            case VARCHAR, DECIMAL_TEXT, BLOB -> {
                return variable(reader, row);
            }
            case DATE -> ((DateDayVector) vector).set(row, (int) reader.readLong());
            case TIMESTAMP, TIMESTAMPTZ -> ((TimeStampVector) vector).set(row, reader.readLong());
            case INTERVAL -> ((DurationVector) vector).set(row, reader.readLong());
            case UUID -> ((FixedSizeBinaryVector) vector).set(row, copy(reader, 16));
        }
        return null;
    }

    /** A view can yield a larger number than the type that its server declares. */
    private @Nullable String smallInteger(long value, int row) {
        boolean fits;
        if (kind == Kind.INTEGER) {
            ((IntVector) vector).set(row, (int) value);
            fits = value == (int) value;
        } else if (kind == Kind.SMALLINT) {
            ((SmallIntVector) vector).set(row, (short) value);
            fits = value == (short) value;
        } else {
            ((TinyIntVector) vector).set(row, (byte) value);
            fits = value == (byte) value;
        }
        return fits ? null : mapping.fault("is too large for the " + kind + " that the source declares. CAST it there");
    }

    private void decimal(RowReader reader, int row) {
        int length = reader.readLength();
        if (length <= Long.BYTES) {
            ((DecimalVector) vector).set(row, lowBits(reader, length));
        } else {
            ((DecimalVector) vector).setBigEndian(row, copy(reader, length));
        }
    }

    private @Nullable String variable(RowReader reader, int row) {
        int length = reader.readLength();
        int start = reader.take(length);
        byte[] bytes = reader.bytes();
        if (numericText) {
            return number(new String(bytes, start, length, UTF_8), row);
        }
        // DuckDB trusts Arrow's text, and would store what it later cannot read.
        if (kind != Kind.BLOB
                && !isAscii(bytes, start, length)
                && !Text.validateUTF8NoThrow(Arrays.copyOfRange(bytes, start, start + length))) {
            ((BaseVariableWidthVector) vector)
                    .setSafe(
                            row,
                            HexFormat.of()
                                    .formatHex(bytes, start, start + length)
                                    .getBytes(UTF_8));
            return mapping.fault("is not valid Unicode. Correct it at the source");
        }
        ((BaseVariableWidthVector) vector).setSafe(row, bytes, start, length);
        return null;
    }

    private @Nullable String number(String text, int row) {
        String number = NumericText.normalize(text, mapping.decimalMark());
        if (NumericText.AMBIGUOUS.equals(number)) {
            return mapping.fault(
                    "is ambiguous: its separator may mark decimals or thousands. Set decimal_mark to \".\" or \",\" on the sink, the source or the table");
        }
        if (NumericText.INVALID.equals(number)) {
            return mapping.fault("is not a number. Correct it at the source");
        }
        if (number != null) {
            ((BaseVariableWidthVector) vector).setSafe(row, number.getBytes(UTF_8));
        }
        return null;
    }

    private static boolean isAscii(byte[] bytes, int start, int length) {
        int all = 0;
        for (int i = start; i < start + length; i++) {
            all |= bytes[i];
        }
        return all >= 0;
    }

    /** The low 64 bits of a big-endian two's-complement number. */
    private static long lowBits(RowReader reader, int length) {
        int start = reader.take(length);
        long value = reader.bytes()[start];
        for (int i = start + 1; i < start + length; i++) {
            value = (value << 8) | (reader.bytes()[i] & 0xff);
        }
        return value;
    }

    private static byte[] copy(RowReader reader, int length) {
        int start = reader.take(length);
        return Arrays.copyOfRange(reader.bytes(), start, start + length);
    }

    private static ArrowType arrowType(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT -> new ArrowType.Int(8, true);
            case SMALLINT -> new ArrowType.Int(16, true);
            case INTEGER -> new ArrowType.Int(32, true);
            case BIGINT -> new ArrowType.Int(64, true);
            case UBIGINT -> new ArrowType.Int(64, false);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case VARCHAR, DECIMAL_TEXT -> ArrowType.Utf8.INSTANCE;
            case BLOB -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case INTERVAL -> new ArrowType.Duration(TimeUnit.MICROSECOND);
            case UUID -> new ArrowType.FixedSizeBinary(16);
        };
    }
}
