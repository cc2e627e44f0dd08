package dev.tealwake.duckdb;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Layout;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.sink.Batch;
import dev.tealwake.runtime.sink.Progress;
import dev.tealwake.runtime.sink.Target;
import dev.tealwake.runtime.topics.RowsSetAside;
import dev.tealwake.schemas.TableSchema;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One source's file. Each batch makes a new version of it, from a spare or a copy, and publishes that. */
final class DuckDbTarget implements Target {
    private static final Logger LOG = LoggerFactory.getLogger(DuckDbTarget.class);

    private final DuckDbSink sink;
    private final String source;
    private final PublishedFile file;
    private final DuckDb db;
    private final Spares spares;
    private final Map<TableSchema, Layout> layouts = new HashMap<>();

    /** What the newest version holds, whether or not it could be published yet. */
    private FileState state = FileState.EMPTY;

    /** A finished version that waits for another program to get out of the way, and why. */
    private @Nullable Path waiting;

    private @Nullable String delay;

    DuckDbTarget(DuckDbSink sink, String source, PublishedFile file) {
        this.sink = sink;
        this.source = source;
        this.file = file;
        spares = new Spares(FileUse.in(file.privateFolder()).orElse(null));
        db = new DuckDb(file.spillFolder());
    }

    @Override
    public Map<String, Progress> progress() {
        try {
            if (file.hasChanged()) {
                adopt();
            } else if (waiting != null) {
                publish(waiting, null);
            }
            return state.progress();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Batch begin(Set<String> repeatable) {
        try {
            for (Spares.Spare spare = spares.take(state, repeatable);
                    spare != null;
                    spare = spares.take(state, repeatable)) {
                try {
                    AttachedFile.attachForWriting(db, spare.path());
                    return batch(spare.path(), spare.state());
                } catch (DuckDb.StatementException e) {
                    // Something has opened it in the private folder since, as a virus scanner may.
                    Files.delete(spare.path());
                }
            }
            Path copy = file.newPrivatePath();
            Path newest = requireNonNullElse(waiting, file.path());
            if (Files.exists(newest)) {
                Files.copy(newest, copy, StandardCopyOption.COPY_ATTRIBUTES);
            }
            AttachedFile.attachForWriting(db, copy);
            return batch(copy, state);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public boolean hasPendingWork() {
        return !state.progress().isEmpty()
                && !state.views().equals(sink.views())
                && !DuckDbBatch.isLoading(state.progress());
    }

    @Override
    public long rowsAtStake(String table) {
        return state.rowCounts().getOrDefault(table, 0L);
    }

    @Override
    public RowsSetAside rowsSetAside() {
        return state.setAside();
    }

    @Override
    public List<String> problems() {
        return Stream.concat(state.viewErrors().values().stream(), Stream.ofNullable(delay))
                .toList();
    }

    @Override
    public void close() {
        try (file) {
            db.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Batch batch(Path version, FileState start) {
        return new DuckDbBatch(db, sink, source, version, start, layouts, (committed, restructured) -> {
            try {
                finished(version, committed, restructured);
            } catch (IOException e) {
                throw failure(e);
            }
        });
    }

    private void finished(Path version, FileState committed, boolean restructured) throws IOException {
        FileState replaced = state;
        boolean keepReplaced = !restructured && waiting == null && spares.wants(Files.size(version));
        if (restructured) {
            spares.clear();
        }
        if (waiting != null) {
            Files.delete(waiting);
        }
        committed.viewErrors().values().stream()
                .filter(error -> !replaced.viewErrors().containsValue(error))
                .forEach(error -> LOG.error("{}: {}", file.path(), error));
        state = committed;
        Path spare = keepReplaced ? file.newPrivatePath() : null;
        publish(version, spare);
        if (spare != null) {
            spares.add(spare, replaced);
        }
    }

    private void publish(Path version, @Nullable Path keepOldAs) throws IOException {
        try {
            file.publish(version, keepOldAs);
            waiting = null;
            delay = null;
        } catch (FileSystemException e) {
            if (waiting == null) {
                delay = "New data is waiting, because " + file.path() + " cannot be replaced ("
                        + requireNonNullElse(e.getReason(), "it is in use")
                        + "). Have other programs close it from time to time";
                LOG.warn("{}", delay);
            }
            waiting = version;
        }
    }

    /** Starts from whatever the published file now is. */
    private void adopt() throws IOException {
        spares.clear();
        layouts.clear();
        if (waiting != null) {
            Files.delete(waiting);
        }
        waiting = null;
        delay = null;
        state = FileState.EMPTY;
        try {
            if (file.hasWriteAheadLog()) {
                AttachedFile.recover(db, file.path());
            }
            file.accept();
            if (Files.exists(file.path())) {
                AttachedFile.attachForReading(db, file.path());
                state = Bookkeeping.read(db, source, sink);
                AttachedFile.detach(db);
            }
        } catch (DuckDb.StatementException e) {
            throw AttachedFile.cannotOpen(file.path(), e);
        }
    }

    private PipelineException failure(IOException e) {
        return new PipelineException(
                "Cannot write " + file.path() + " (" + e + "). Check the free space and permissions there.", e);
    }
}
