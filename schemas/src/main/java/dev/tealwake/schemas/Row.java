package dev.tealwake.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.apache.avro.io.BinaryData;

/**
 * One row, built column by column straight into Avro's binary form, and reused for the next. Values never become
 * objects on their way from a driver to Kafka.
 */
public final class Row {
    private static final byte NULL_BRANCH = 0;
    private static final byte VALUE_BRANCH = 2;
    private static final int MAX_VARINT = 10;
    private static final int RETAINED_BYTES = 1 << 20;
    private static final BigInteger TWO_TO_THE_64 = BigInteger.ONE.shiftLeft(64);

    private byte[] bytes = new byte[256];
    private int[] starts = new int[16];
    private int length;
    private int columns;
    private int zeroDates;

    public Row clear() {
        if (bytes.length > RETAINED_BYTES) {
            bytes = new byte[256];
        }
        length = 0;
        columns = 0;
        zeroDates = 0;
        return this;
    }

    public void addNull() {
        begin(NULL_BRANCH, 0);
    }

    /** Adds the NULL that stands for a date that no calendar has, and counts it. */
    public void addZeroDate() {
        addNull();
        zeroDates++;
    }

    public void addBoolean(boolean value) {
        begin(VALUE_BRANCH, 1);
        length += BinaryData.encodeBoolean(value, bytes, length);
    }

    /** Adds an integer, a date, a timestamp or an interval, in the unit that its {@link Kind} names. */
    public void addLong(long value) {
        begin(VALUE_BRANCH, MAX_VARINT);
        length += BinaryData.encodeLong(value, bytes, length);
    }

    public void addUnsignedLong(long bits) {
        BigInteger value = BigInteger.valueOf(bits);
        addBytes((bits < 0 ? value.add(TWO_TO_THE_64) : value).toByteArray());
    }

    public void addFloat(float value) {
        begin(VALUE_BRANCH, Float.BYTES);
        length += BinaryData.encodeFloat(value, bytes, length);
    }

    public void addDouble(double value) {
        begin(VALUE_BRANCH, Double.BYTES);
        length += BinaryData.encodeDouble(value, bytes, length);
    }

    public void addDecimal(BigDecimal value, ColumnType type) {
        if (type.kind() == Kind.DECIMAL_TEXT) {
            addText(value.toPlainString());
        } else {
            addBytes(value.setScale(type.scale(), RoundingMode.UNNECESSARY)
                    .unscaledValue()
                    .toByteArray());
        }
    }

    public void addText(String value) {
        addBytes(value.getBytes(UTF_8));
    }

    /** Adds a blob, or text that is already UTF-8. */
    public void addBytes(byte[] value) {
        begin(VALUE_BRANCH, MAX_VARINT + value.length);
        length += BinaryData.encodeLong(value.length, bytes, length);
        System.arraycopy(value, 0, bytes, length, value.length);
        length += value.length;
    }

    public void addUuid(UUID value) {
        begin(VALUE_BRANCH, 16);
        ByteBuffer.wrap(bytes, length, 16)
                .putLong(value.getMostSignificantBits())
                .putLong(value.getLeastSignificantBits());
        length += 16;
    }

    /** Drops every column from {@code count} on. */
    public void truncate(int count) {
        length = start(count);
        columns = count;
    }

    public boolean isNull(int column) {
        return bytes[starts[column]] == NULL_BRANCH;
    }

    /** Whether the value is text or a blob of no length. */
    public boolean isEmpty(int column, Kind kind) {
        return kind.encoding() == Kind.Encoding.BYTES && !isNull(column) && bytes[starts[column] + 1] == 0;
    }

    public boolean sameValue(int column, Row other) {
        return Arrays.equals(
                bytes, start(column), start(column + 1), other.bytes, other.start(column), other.start(column + 1));
    }

    public int columns() {
        return columns;
    }

    public int zeroDates() {
        return zeroDates;
    }

    /** The buffer itself, of which the first {@link #length} bytes are this row. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    int start(int column) {
        return column == columns ? length : starts[column];
    }

    private void begin(byte branch, int maxBytes) {
        if (bytes.length - length <= maxBytes) {
            bytes = Arrays.copyOf(bytes, length + maxBytes + 1 + Math.max(256, length / 2));
        }
        if (columns == starts.length) {
            starts = Arrays.copyOf(starts, columns * 2);
        }
        starts[columns++] = length;
        bytes[length++] = branch;
    }
}
