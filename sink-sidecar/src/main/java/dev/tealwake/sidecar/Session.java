package dev.tealwake.sidecar;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.ducklake.Catalog;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/**
 * What a target's batches work with, for one term.
 *
 * @param db the connection of the target's own thread
 * @param writing the share of the staging space that is free; see {@link FileWriter}
 */
record Session(
        Lake lake,
        Catalog catalog,
        Bookkeeping bookkeeping,
        Workspace workspace,
        DuckDb db,
        Rejects rejects,
        SidecarCheck check,
        Semaphore writing)
        implements AutoCloseable {
    static Session open(Lake lake) {
        Catalog catalog = new Catalog(lake.catalog());
        Workspace workspace = null;
        try {
            catalog.create(lake.dataPath(), Bookkeeping::createTables);
            Contents _ = catalog.read(metadata -> Contents.read(metadata, lake));
            Bookkeeping bookkeeping = catalog.write(sql -> Bookkeeping.beginTerm(sql, lake.source()));
            workspace = new Workspace(
                    lake, Staging.create(lake.staging(), bookkeeping.names().prefix()));
            DuckDb db = workspace.connect();
            Rejects rejects = catalog.read(metadata -> new Rejects(db, metadata.sql(), lake.source()));
            return new Session(
                    lake,
                    catalog,
                    bookkeeping,
                    workspace,
                    db,
                    rejects,
                    new SidecarCheck(),
                    new Semaphore(FileWriter.SHARES));
        } catch (RuntimeException e) {
            try (catalog) {
                Optional.ofNullable(workspace).ifPresent(Workspace::close);
            }
            throw e;
        }
    }

    LakeReader reader() {
        return new LakeReader(catalog, workspace);
    }

    @Override
    public void close() {
        try (catalog;
                workspace) {
            db.close();
        }
    }
}
