package dev.tealwake.mirror;

import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.Operation;
import dev.tealwake.schemas.RowReader;
import dev.tealwake.schemas.TableSchema;
import java.io.Writer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** All that one batch has for one table. */
final class TableChanges {
    private final Spool spool;
    private final TableSchema schema;
    private final SourceRow.Decoder decoder;
    private final List<Spool.Segment> events = new ArrayList<>();
    private final List<Spool.Segment> retries = new ArrayList<>();
    private final List<Spool.Segment> notes = new ArrayList<>();
    private final BitSet nulls = new BitSet();
    private boolean replaces;
    private boolean keysMayRepeat;

    TableChanges(Spool spool, TableSchema schema) {
        this.spool = spool;
        this.schema = schema;
        decoder = new SourceRow.Decoder(schema);
    }

    static TableChanges replacing(Spool spool, TableSchema schema) {
        TableChanges changes = new TableChanges(spool, schema);
        changes.replaces = true;
        return changes;
    }

    TableSchema schema() {
        return schema;
    }

    /** Whether these are all the table's rows. */
    boolean replaces() {
        return replaces;
    }

    boolean keysMayRepeat() {
        return keysMayRepeat;
    }

    /** The names of the columns in which some row has no value. */
    List<String> columnsWithNulls() {
        return nulls.stream().mapToObj(i -> schema.columns().get(i).name()).toList();
    }

    void append(EventBatch batch) {
        events.add(write(batch, schema, nulls));
    }

    void merge(EventBatch batch) {
        keysMayRepeat = true;
        append(batch);
    }

    void note(EventBatch batch) {
        notes.add(write(batch, TableSchema.SET_ASIDE, new BitSet()));
    }

    /** Adds rows that an earlier batch set aside. */
    void retry(List<byte[]> rows) {
        keysMayRepeat = true;
        Spool.Writer writer = spool.new Writer();
        rows.forEach(row -> writer.add(false, row, 0, row.length));
        retries.add(writer.finish());
    }

    /** Retried rows are numbered below zero, so that any event of their key comes after them. */
    void forEachRow(Consumer<SourceRow> each) {
        retries.forEach(segment -> spool.read(segment, decoder, position -> ~position, each));
        events.forEach(segment -> spool.read(segment, decoder, position -> position, each));
    }

    SourceRow row(long sequence) {
        return decoder.decode(sequence, false, new RowReader().at(spool.row(sequence < 0 ? ~sequence : sequence), 0));
    }

    void forEachNote(Consumer<SourceRow> each) {
        SourceRow.Decoder noteDecoder = new SourceRow.Decoder(TableSchema.SET_ASIDE);
        notes.forEach(segment -> spool.read(segment, noteDecoder, position -> position, each));
    }

    private Spool.Segment write(EventBatch batch, TableSchema table, BitSet seenNulls) {
        Spool.Writer writer = spool.new Writer();
        RowReader reader = new RowReader();
        for (int event = 0; event < batch.size(); event++) {
            boolean deleted = batch.operation(event) == Operation.DELETE;
            int start = batch.row(event, reader).position();
            for (int i = 0; i < table.columns().size(); i++) {
                if (!reader.skipColumn(table.columns().get(i).kind()) && !deleted) {
                    seenNulls.set(i);
                }
            }
            writer.add(deleted, reader.bytes(), start, reader.position() - start);
        }
        return writer.finish();
    }
}
