package dev.tealwake.sidecar;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.ducklake.LakeColumn;
import dev.tealwake.ducklake.NewFile;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** One source's engine, which can reach no files but the lake's and its own staging folder's. For any number of threads. */
final class Workspace implements AutoCloseable {
    private final Path folder;
    private final DuckDb engine;
    private final Store store;
    private final AtomicLong tables = new AtomicLong();

    /** Removes the folder when it is closed. */
    Workspace(Lake lake, Path folder) {
        this.folder = folder;
        engine = new DuckDb(folder.resolve("spill"));
        try {
            store = !lake.isOnS3()
                    ? new FolderStore()
                    : lake.s3().uploads()
                            ? new StagedStore(new Bucket(lake.s3()), folder)
                            : new HttpfsStore(engine, lake);
            // Each file is read once, or straight after it was written, so a copy in memory would only take room.
            engine.execute("SET enable_external_file_cache = false; SET allowed_directories = ["
                    + DuckDb.literal(folder.toString()) + ", " + DuckDb.literal(lake.dataPath())
                    + "]; SET enable_external_access = false");
        } catch (RuntimeException e) {
            engine.close();
            Staging.remove(folder);
            throw e;
        }
    }

    /** For a command that writes nothing to the lake. */
    static Workspace temporary(Lake lake) {
        return new Workspace(
                lake, Staging.create(Path.of(System.getProperty("java.io.tmpdir")), "tealwake-" + UUID.randomUUID()));
    }

    Store store() {
        return store;
    }

    /** A connection for one thread. All see the same tables. */
    synchronized DuckDb connect() {
        return engine.duplicate();
    }

    String newTableName() {
        return "work_" + tables.incrementAndGet();
    }

    /** Writes a Parquet file with these of its table's columns. */
    NewFile write(List<LakeColumn> columns, String rows, Store.Handle file, String name) {
        try (DuckDb db = connect()) {
            return db.first(
                    NewFile.copyStatement(columns, rows, file.path()), copied -> NewFile.of(name, columns, copied));
        }
    }

    @Override
    public void close() {
        try (engine) {
            store.close();
        } finally {
            Staging.remove(folder);
        }
    }
}
