package dev.tealwake.sidecar;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.ducklake.LakeColumn;
import dev.tealwake.ducklake.LakeTable;
import dev.tealwake.ducklake.NewFile;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes and publishes one source table's files, in the background. Rows of about twice {@code flush_mb} are under way
 * at a time, across a source's tables, and whoever brings more waits. That bounds the staging space.
 */
final class FileWriter {
    static final int SHARES = 16;

    /** One thread writes a file, so a large batch's base is written as several, side by side. */
    private static final int MOST_PARTS = Math.min(4, Runtime.getRuntime().availableProcessors());

    private static final long SMALLEST_PART_BYTES = 4 << 20;
    private static final Logger LOG = LoggerFactory.getLogger(FileWriter.class);

    private record Written(String table, NewFile file) {}

    private final Session session;
    private final Store store;
    private final TablePlan plan;
    private final TableShape shape;
    private final List<Future<List<Written>>> tasks = new ArrayList<>();
    private final Queue<String> locations = new ConcurrentLinkedQueue<>();

    FileWriter(Session session, TablePlan plan) {
        this.session = session;
        this.plan = plan;
        shape = plan.shape();
        store = session.workspace().store();
    }

    /** Starts on one batch of the base and of every sidecar, and runs {@code then} once the rows have been read. */
    void writeBatch(Slice rows, long batch, Runnable then) {
        Function<Slice, String> named = slice -> StagedRows.named(shape.base(), slice.relation(), batch);
        List<String> parts = rows.split(Math.min(MOST_PARTS, rows.bytes() / SMALLEST_PART_BYTES)).stream()
                .map(named)
                .toList();
        start(
                rows.bytes(),
                () -> session.lake().s3().uploads()
                        ? writeStaged(parts, then)
                        : writeDirectly(parts, named.apply(rows), then));
    }

    /** Starts to fill the new sidecars from the base's earlier rows. */
    void backFill(String rows) {
        start(Long.MAX_VALUE, () -> Parallel.await(derive(plan.newSidecars(), () -> rows)));
    }

    /** Waits for all, and returns the files that hold rows, by table, in the order of their batches. */
    Map<String, List<NewFile>> files() {
        return Parallel.await(tasks).stream()
                .flatMap(List::stream)
                .filter(written -> written.file().rows() > 0)
                .collect(Collectors.groupingBy(Written::table, Collectors.mapping(Written::file, Collectors.toList())));
    }

    /** Waits for all, and removes what was written. What cannot go now goes in the next term. */
    void discard() {
        try {
            Parallel.await(tasks);
        } catch (RuntimeException e) {
            LOG.debug("A batch that was given up had failed too", e);
        }
        try {
            locations.forEach(store::delete);
        } catch (RuntimeException e) {
            LOG.debug("Cannot remove the files of a batch that was given up", e);
        }
    }

    private void start(long bytes, Supplier<List<Written>> work) {
        int shares =
                (int) Math.max(1, Math.min(1.0, (double) bytes / session.lake().flushBytes()) * SHARES / 2);
        session.writing().acquireUninterruptibly(shares);
        tasks.add(Parallel.start(() -> {
            try {
                return work.get();
            } finally {
                session.writing().release(shares);
            }
        }));
    }

    private List<Written> writeDirectly(List<String> parts, String rows, Runnable then) {
        List<Future<Written>> files = new ArrayList<>();
        parts.forEach(part -> files.add(Parallel.start(() -> write(shape.after(), shape.columns(), part))));
        files.addAll(derive(plan.sidecars(), () -> rows));
        try {
            return Parallel.await(files);
        } finally {
            then.run();
        }
    }

    /** The base's upload runs while the sidecars are derived from its staged files. */
    private List<Written> writeStaged(List<String> parts, Runnable then) {
        List<Store.Handle> staged = new ArrayList<>();
        List<Future<NewFile>> bases = new ArrayList<>();
        List<Future<Written>> files = new ArrayList<>();
        for (String part : parts) {
            String name = newName(shape.after());
            Store.Handle file = store.create(shape.after().location() + name);
            Future<NewFile> base = Parallel.start(() -> session.workspace().write(shape.columns(), part, file, name));
            staged.add(file);
            bases.add(base);
            files.add(Parallel.start(() -> publish(shape.after(), file, Tasks.await(base))));
        }
        files.addAll(derive(plan.sidecars(), () -> {
            bases.forEach(Tasks::await);
            return Store.Handle.relation(staged);
        }));
        Future<Boolean> released = Parallel.start(() -> {
            try {
                return Parallel.await(bases).isEmpty();
            } finally {
                then.run();
            }
        });
        try {
            return Parallel.await(files);
        } finally {
            staged.forEach(Store.Handle::close);
            Tasks.await(released);
        }
    }

    private List<Future<Written>> derive(List<TablePlan.Derivation> sidecars, Supplier<String> source) {
        return sidecars.stream()
                .map(derivation -> Parallel.start(() -> {
                    String rows = source.get();
                    try {
                        return write(
                                derivation.table(),
                                derivation.table().columns(),
                                derivation.sidecar().over(rows));
                    } catch (DuckDb.StatementException e) {
                        String message = String.valueOf(e.getMessage());
                        if (message.matches("(IO|HTTP) Error.*")) {
                            throw e;
                        }
                        // DuckDB's message goes on to quote a row's value.
                        throw new TableException(derivation
                                .sidecar()
                                .fault("it failed on a batch's rows (" + message.replaceFirst(":.*", "")
                                        + (message.startsWith("Out of Memory")
                                                ? "). Lower `flush_mb`"
                                                : "). TRY_CAST and TRY give NULL instead")));
                    }
                }))
                .toList();
    }

    private Written write(LakeTable table, List<LakeColumn> columns, String rows) {
        String name = newName(table);
        try (Store.Handle file = store.create(table.location() + name)) {
            return publish(table, file, session.workspace().write(columns, rows, file, name));
        }
    }

    private Written publish(LakeTable table, Store.Handle written, NewFile file) {
        if (file.rows() > 0) {
            store.publish(written, table.location() + file.name());
        } else if (!session.lake().s3().uploads()) {
            store.delete(table.location() + file.name());
        }
        return new Written(table.name(), file);
    }

    private String newName(LakeTable table) {
        String name = session.bookkeeping().names().next();
        locations.add(table.location() + name);
        return name;
    }
}
