package dev.tealwake.duckdbengine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.Operation;
import dev.tealwake.schemas.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A batch of events as Arrow columns, which DuckDB takes several times faster than rows through its Appender. The
 * columns are {@code c0}, {@code c1} and so on, then {@code seq}, {@code deleted}, {@code fault}: why the row
 * cannot be stored, if it cannot, and {@code bad_key}, which is NULL unless the key is at fault.
 */
public final class ArrowRows implements AutoCloseable {
    private static final BufferAllocator ALLOCATOR = new RootAllocator();

    private final VectorSchemaRoot root;
    private boolean mayBeSetAside;

    public ArrowRows(Layout layout, EventBatch events) {
        this(layout, events, 0, events.size());
    }

    /** Takes {@code size} events, starting at {@code first}. */
    public ArrowRows(Layout layout, EventBatch events, int first, int size) {
        this(layout, events, first, size, List.of());
    }

    /** With the further columns of {@link ArrowOrigins}. */
    public static ArrowRows withOrigins(Layout layout, EventBatch events) {
        return new ArrowRows(layout, events, 0, events.size(), ArrowOrigins.of(events, ALLOCATOR));
    }

    private ArrowRows(Layout layout, EventBatch events, int first, int size, List<FieldVector> further) {
        ArrowColumn[] columns = layout.mappings().stream()
                .map(mapping -> new ArrowColumn(mapping, ALLOCATOR, size))
                .toArray(ArrowColumn[]::new);
        IntVector sequence = new IntVector("seq", ALLOCATOR);
        BitVector deleted = new BitVector("deleted", ALLOCATOR);
        VarCharVector faults = new VarCharVector("fault", ALLOCATOR);
        BitVector badKeys = new BitVector("bad_key", ALLOCATOR);
        badKeys.allocateNew(size);
        sequence.allocateNew(size);
        deleted.allocateNew(size);
        List<FieldVector> vectors =
                new ArrayList<>(Stream.of(columns).map(ArrowColumn::vector).toList());
        vectors.addAll(List.of(sequence, deleted, faults, badKeys));
        vectors.addAll(further);
        root = new VectorSchemaRoot(vectors);
        mayBeSetAside = layout.converts();

        RowReader reader = new RowReader();
        for (int row = 0; row < size; row++) {
            events.row(first + row, reader);
            String fault = null;
            for (ArrowColumn column : columns) {
                String problem = reader.nextIsPresent() ? column.read(reader, row) : null;
                if (problem != null) {
                    fault = requireNonNullElse(fault, problem);
                    if (column.inKey()) {
                        badKeys.set(row, 1);
                    }
                }
            }
            sequence.set(row, row);
            deleted.set(row, events.operation(first + row) == Operation.DELETE ? 1 : 0);
            if (fault != null) {
                faults.setSafe(row, fault.getBytes(UTF_8));
                mayBeSetAside = true;
            }
        }
        root.setRowCount(size);
    }

    /** Whether {@link Layout#fault} can give a reason for any of them. */
    public boolean mayBeSetAside() {
        return mayBeSetAside;
    }

    /** A stream of one batch, which shares this object's memory. */
    ArrowArrayStream export() {
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(ALLOCATOR);
        Data.exportArrayStream(ALLOCATOR, new OneBatch(), stream);
        return stream;
    }

    @Override
    public void close() {
        root.close();
    }

    private final class OneBatch extends ArrowReader {
        private boolean given;

        OneBatch() {
            super(ALLOCATOR);
        }

        @Override
        public boolean loadNextBatch() throws IOException {
            if (given) {
                return false;
            }
            given = true;
            prepareLoadNextBatch();
            loadRecordBatch(new VectorUnloader(root).getRecordBatch());
            return true;
        }

        @Override
        protected Schema readSchema() {
            return root.getSchema();
        }

        @Override
        public long bytesRead() {
            return 0;
        }

        @Override
        protected void closeReadSource() {}
    }
}
