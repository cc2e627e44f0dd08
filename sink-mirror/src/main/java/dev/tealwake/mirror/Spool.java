package dev.tealwake.mirror;

import dev.tealwake.runtime.TemporaryFile;
import dev.tealwake.schemas.RowReader;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A batch's rows on disk, in a private file that goes when it is closed. They wait here until the batch is whole,
 * since only then is it known which tables and columns they need.
 */
final class Spool implements AutoCloseable {
    private static final int HEADER = Integer.BYTES + 1;

    /** Rows that were written together, and are few enough to be read together. */
    record Segment(long start, int length) {}

    private @Nullable TemporaryFile file;

    /** Collects one segment. */
    final class Writer {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        void add(boolean deleted, byte[] source, int start, int length) {
            bytes.writeBytes(ByteBuffer.allocate(HEADER)
                    .putInt(length)
                    .put((byte) (deleted ? 1 : 0))
                    .array());
            bytes.write(source, start, length);
        }

        Segment finish() {
            Segment segment = new Segment(file().size(), bytes.size());
            file().append(ByteBuffer.wrap(bytes.toByteArray()));
            return segment;
        }
    }

    /** Gives each row, with a sequence number made from its position in the file. */
    void read(Segment segment, SourceRow.Decoder decoder, LongUnaryOperator sequence, Consumer<SourceRow> each) {
        ByteBuffer buffer = ByteBuffer.wrap(file().read(segment.start(), segment.length()));
        RowReader reader = new RowReader();
        for (int at = 0; at < segment.length(); at += HEADER + buffer.getInt(at)) {
            each.accept(decoder.decode(
                    sequence.applyAsLong(segment.start() + at),
                    buffer.get(at + Integer.BYTES) != 0,
                    reader.at(buffer.array(), at + HEADER)));
        }
    }

    /** The encoded row at a position. */
    byte[] row(long position) {
        return file().read(
                        position + HEADER,
                        ByteBuffer.wrap(file().read(position, Integer.BYTES)).getInt());
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }

    /** Made when first needed, since a batch may have no rows. */
    private TemporaryFile file() {
        if (file == null) {
            file = new TemporaryFile("rows");
        }
        return file;
    }
}
