package dev.tealwake.schemas;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads the columns of an encoded row in order. Unlike Avro's own decoder, it hands out text without copying it. */
public final class RowReader {
    private static final VarHandle FLOAT = MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle DOUBLE =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = new byte[0];
    private int position;

    public RowReader at(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
        return this;
    }

    /** Begins the next column, and says whether a value follows. */
    public boolean nextIsPresent() {
        return bytes[position++] != 0;
    }

    public boolean readBoolean() {
        return bytes[position++] != 0;
    }

    public long readLong() {
        long zigzag = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            zigzag |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
    }

    public float readFloat() {
        return (float) FLOAT.get(bytes, take(Float.BYTES));
    }

    public double readDouble() {
        return (double) DOUBLE.get(bytes, take(Double.BYTES));
    }

    /** The length of the text, blob or decimal that follows; pass it to {@link #take}. */
    public int readLength() {
        return (int) readLong();
    }

    /** Steps over {@code length} bytes, and returns where they start in {@link #bytes}. */
    public int take(int length) {
        position += length;
        return position - length;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return position;
    }

    /** Steps over the next column, and says whether it had a value. */
    public boolean skipColumn(Kind kind) {
        boolean present = nextIsPresent();
        if (present) {
            switch (kind.encoding()) {
                case VARINT -> readLong();
                case BYTES -> take(readLength());
                case FIXED_4 -> take(4);
                case FIXED_8 -> take(8);
                case FIXED_16 -> take(16);
            }
        }
        return present;
    }
}
