package dev.tealwake.duckdb;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Layout;
import dev.tealwake.runtime.sink.Batch;
import dev.tealwake.runtime.sink.Progress;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The making of one private version of a file, which is attached for as long as this lasts. */
final class DuckDbBatch implements Batch {
    interface Completion {
        /** The version is complete and closed. If restructured, earlier ones cannot catch up with it. */
        void finished(FileState state, boolean restructured);
    }

    private final DuckDb db;
    private final DuckDbSink sink;
    private final String source;
    private final Path version;
    private final FileState start;
    private final Map<TableSchema, Layout> layouts;
    private final TableWriter tables;
    private final Completion completion;
    private boolean inTransaction;
    private boolean finished;

    DuckDbBatch(
            DuckDb db,
            DuckDbSink sink,
            String source,
            Path version,
            FileState start,
            Map<TableSchema, Layout> layouts,
            Completion completion) {
        this.db = db;
        this.sink = sink;
        this.source = source;
        this.version = version;
        this.start = start;
        this.layouts = layouts;
        this.completion = completion;
        tables = new TableWriter(db, sink.decimalMark(), layouts, start);
        if (start.progress().isEmpty()) {
            Bookkeeping.createTables(db);
        }
        // The rename is what makes the batch atomic. The transaction lets DuckDB write a load in full row groups.
        db.execute("BEGIN");
        inTransaction = true;
    }

    /** Whether any table has yet to arrive for the first time, so that views over it would fail. */
    static boolean isLoading(Map<String, Progress> progress) {
        return progress.values().stream()
                .anyMatch(table -> table.status() == Progress.Status.IN_PROGRESS && table.asOf() == 0);
    }

    @Override
    public Map<String, Progress> start() {
        return start.progress();
    }

    @Override
    public void replace(TableSchema table) {
        tables.replace(table);
    }

    @Override
    public void append(TableSchema table, EventBatch events) {
        tables.append(table, events);
    }

    @Override
    public void merge(TableSchema table, EventBatch events) {
        tables.merge(table, events);
    }

    @Override
    public void note(TableSchema table, EventBatch notes) {
        tables.note(table, notes);
    }

    @Override
    public void drop(String table) {
        tables.drop(table);
    }

    @Override
    public void commit(Map<String, Progress> progress) {
        inTransaction = false;
        db.execute("DROP TABLE IF EXISTS temp.staged; COMMIT");
        boolean renewViews =
                !isLoading(progress) && (tables.restructured() || !start.views().equals(sink.views()));
        FileState state = new FileState(
                Map.copyOf(progress),
                tables.rowCounts(),
                renewViews ? sink.views() : start.views(),
                renewViews ? SinkViews.replace(db, start, sink.views()) : start.viewErrors(),
                Bookkeeping.rowsSetAside(db));
        boolean restructured = tables.restructured() || renewViews || !tables.touched();
        if (restructured) {
            Bookkeeping.writeSettings(db, source, sink.decimalMark(), state);
        }
        Bookkeeping.writeProgress(db, state);
        // Explicit, because a checkpoint that fails while detaching reports nothing.
        db.execute("CHECKPOINT target");
        AttachedFile.detach(db);
        finished = true;
        completion.finished(state, restructured);
    }

    @Override
    public void close() {
        if (finished) {
            return;
        }
        layouts.clear();
        if (inTransaction) {
            db.execute("ROLLBACK");
        }
        AttachedFile.detach(db);
        try {
            Files.deleteIfExists(version);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
