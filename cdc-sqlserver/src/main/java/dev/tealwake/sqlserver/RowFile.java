package dev.tealwake.sqlserver;

import dev.tealwake.runtime.TemporaryFile;
import dev.tealwake.schemas.Row;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.function.Consumer;

/** One table's rows in a temporary file. */
final class RowFile implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 14;

    private final TemporaryFile file = new TemporaryFile("rows");
    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file.channel()), BUFFER_BYTES));
    private long count;

    void add(Row row) {
        try {
            out.writeInt(row.length());
            out.write(row.bytes(), 0, row.length());
            count++;
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    void replay(RowCodec codec, Consumer<Row> rows) {
        try {
            out.flush();
            DataInputStream in = new DataInputStream(new BufferedInputStream(
                    Channels.newInputStream(file.channel().position(0)), BUFFER_BYTES));
            Row row = new Row();
            for (long i = 0; i < count; i++) {
                byte[] bytes = new byte[in.readInt()];
                in.readFully(bytes);
                rows.accept(codec.restore(bytes, row));
            }
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public void close() {
        file.close();
    }
}
