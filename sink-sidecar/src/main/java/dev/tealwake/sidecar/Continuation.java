package dev.tealwake.sidecar;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Layout;
import dev.tealwake.runtime.topics.TopicPosition;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.TableSchema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Events that continue a base. Each becomes a row, and a batch is written whenever {@code flush_mb} have come. */
final class Continuation implements TableInput {
    private final Session session;
    private final BaseTable base;
    private final Layout layout;
    private final TopicPosition from;
    private final Rejects.Changes rejects;
    private final TableOutput output;
    private @Nullable StagedRows staged;

    /** The lake has all the events before {@code from}. */
    Continuation(Session session, Contents contents, TableSchema schema, TopicPosition from, Rejects.Changes rejects) {
        this.session = session;
        this.from = from;
        this.rejects = rejects;
        base = contents.base(schema.name()).orElseThrow();
        layout = Layout.of(schema, Map.of(), session.lake().decimalMark());
        output = new TableOutput(session, contents, TableShape.unchanged(base, contents));
    }

    @Override
    public void merge(EventBatch events) {
        if (staged == null) {
            staged = new StagedRows(session.db(), base, session.workspace().newTableName());
        }
        staged.merge(layout, events, from, rejects);
        if (staged.bytes() >= session.lake().flushBytes()) {
            write(staged);
        }
    }

    @Override
    public TableOutput finish() {
        if (staged != null) {
            write(staged);
        }
        return output;
    }

    @Override
    public void discard() {
        output.discard();
    }

    @Override
    public void release() {
        if (staged != null) {
            session.db().execute("DROP TABLE " + staged.table());
        }
    }

    private void write(StagedRows rows) {
        staged = null;
        Runnable drop = () -> {
            try (DuckDb db = session.workspace().connect()) {
                db.execute("DROP TABLE " + rows.table());
            }
        };
        long count = session.db().count(rows.table());
        if (count == 0) {
            drop.run();
        } else {
            output.write(new Slice(rows.table(), 0, count, rows.bytes()), drop);
        }
    }
}
