package dev.tealwake.access;

import dev.tealwake.runtime.TemporaryFile;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Row;
import dev.tealwake.schemas.RowReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Rows as they are published, on disk, from where they come back many times faster than Jackcess decodes them. It only
 * grows, and successive readings share it until most of it is out of date.
 */
final class RowStore {
    private static final long SLACK_BYTES = 16 << 20;

    record Segment(long start, int length) {}

    private final TemporaryFile file = new TemporaryFile("rows");
    private int users = 1;

    /** Adds a user, unless too little of the store is still needed for it to be worth its space. */
    boolean share(long neededBytes) {
        boolean worthwhile = users > 0 && file.size() <= 2 * neededBytes + SLACK_BYTES;
        users += worthwhile ? 1 : 0;
        return worthwhile;
    }

    void release() {
        if (--users == 0) {
            file.close();
        }
    }

    Segment add(byte[] rows) {
        Segment segment = new Segment(file.size(), rows.length);
        file.append(ByteBuffer.wrap(rows));
        return segment;
    }

    void read(Segment segment, List<Field> fields, Consumer<Row> rows) {
        RowReader reader = new RowReader().at(file.read(segment.start(), segment.length()), 0);
        Row row = new Row();
        while (reader.position() < segment.length()) {
            row.clear();
            for (Field field : fields) {
                copy(reader, field.type(), row);
            }
            rows.accept(row);
        }
    }

    private static void copy(RowReader reader, ColumnType type, Row row) {
        if (!reader.nextIsPresent()) {
            row.addNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> row.addBoolean(reader.readBoolean());
            case TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL ->
                row.addLong(reader.readLong());
            case FLOAT -> row.addFloat(reader.readFloat());
            case DOUBLE -> row.addDouble(reader.readDouble());
            case UBIGINT, DECIMAL, DECIMAL_TEXT, VARCHAR, BLOB -> row.addBytes(take(reader, reader.readLength()));
            case UUID -> {
                ByteBuffer halves = ByteBuffer.wrap(take(reader, 2 * Long.BYTES));
                row.addUuid(new UUID(halves.getLong(), halves.getLong()));
            }
        }
    }

    private static byte[] take(RowReader reader, int length) {
        int start = reader.take(length);
        return Arrays.copyOfRange(reader.bytes(), start, start + length);
    }
}
