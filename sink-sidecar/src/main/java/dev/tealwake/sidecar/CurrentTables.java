package dev.tealwake.sidecar;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.StoredTables;
import dev.tealwake.ducklake.Catalog;
import dev.tealwake.ducklake.CatalogException;
import dev.tealwake.ducklake.LakeTable;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.schemas.TableSchema;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the views {@code <table>_current} show, for a comparison. A lake that does not exist has none. */
final class CurrentTables implements StoredTables {
    private final Lake lake;
    private final Workspace workspace;
    private final DuckDb db;
    private @Nullable Contents definitions;

    private CurrentTables(Lake lake, Workspace workspace) {
        this.lake = lake;
        this.workspace = workspace;
        db = workspace.connect();
    }

    static CurrentTables open(Lake lake) {
        return new CurrentTables(lake, Workspace.temporary(lake));
    }

    @Override
    public DuckDb db() {
        return db;
    }

    @Override
    public Optional<String> rows(TableSchema table) {
        if (lake.lacksCatalogFile()) {
            return Optional.empty();
        }
        try (Catalog catalog = new Catalog(lake.catalog())) {
            if (definitions == null) {
                definitions = catalog.read(metadata -> Contents.read(metadata, lake));
            }
            Contents contents = definitions;
            return Optional.ofNullable(contents.state().bases().get(table.name()))
                    .filter(base -> !base.dropped() && base.isIntactIn(contents.schema()))
                    .map(base -> {
                        LakeTable stored = base.findIn(contents.schema()).orElseThrow();
                        new LakeReader(catalog, workspace).load(db, stored, base.columnsIn(stored), "changes");
                        db.execute("CREATE OR REPLACE TABLE current_rows AS " + base.currentRows("changes")
                                + "; DROP TABLE changes");
                        return "current_rows";
                    });
        } catch (CatalogException e) {
            throw new PipelineException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void close() {
        try (workspace) {
            db.close();
        }
    }
}
