package dev.tealwake.sidecar;

import static java.util.Objects.requireNonNull;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.ducklake.Catalog;
import dev.tealwake.ducklake.CatalogAddress;
import dev.tealwake.ducklake.CatalogException;
import dev.tealwake.ducklake.Sql;
import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.Folders;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.schemas.TableSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What would keep a source's tables from the lake. It creates nothing, so it cannot try a write. */
final class LakeCheck {
    private final Lake lake;
    private final List<Finding> findings = new ArrayList<>();
    private Contents contents;

    private LakeCheck(Lake lake) {
        this.lake = lake;
        contents = Contents.none(lake);
    }

    static List<Finding> of(Lake lake, List<TableSchema> tables) {
        LakeCheck check = new LakeCheck(lake);
        check.attempt("", check::catalog);
        check.attempt("", check::storage);
        tables.forEach(table -> check.attempt(table.name() + ": ", () -> check.table(table)));
        if (!tables.isEmpty()) {
            lake.strays(tables.stream().map(TableSchema::name).toList())
                    .forEach(stray -> check.findings.add(new Finding(stray, lake.isOnlySource())));
        }
        return check.findings.stream().distinct().toList();
    }

    private void catalog() {
        if (lake.catalog() instanceof CatalogAddress.Sqlite sqlite) {
            findings.addAll(Folders.check(requireNonNull(sqlite.file().getParent()), "catalog", 0));
        }
        if (!lake.lacksCatalogFile()) {
            try (Catalog catalog = new Catalog(lake.catalog())) {
                contents = catalog.read(metadata -> {
                    if (lake.catalog() instanceof CatalogAddress.Postgres postgres
                            && !metadata.sql().hasTable("tealwake_sources")) {
                        checkMayCreate(metadata.sql(), postgres.schema());
                    }
                    return Contents.read(metadata, lake);
                });
            }
        }
    }

    private void checkMayCreate(Sql sql, String schema) {
        if (!sql.exists(
                "SELECT 1 FROM pg_namespace WHERE nspname = current_schema() AND has_schema_privilege(oid, 'CREATE')")) {
            String user =
                    sql.first("SELECT current_user", row -> row.getString(1)).orElseThrow();
            findings.add(Finding.problem(
                    "The catalog's tables cannot be created. In PostgreSQL, run:\nCREATE SCHEMA IF NOT EXISTS "
                            + DuckDb.quote(schema) + "; GRANT USAGE, CREATE ON SCHEMA " + DuckDb.quote(schema) + " TO "
                            + DuckDb.quote(user) + ";"));
        }
    }

    private void storage() {
        findings.addAll(Folders.check(lake.staging(), "staging", 4 * lake.flushBytes()));
        if (!lake.isOnS3()) {
            findings.addAll(Folders.check(Path.of(lake.dataPath()), "data_path", 0));
            return;
        }
        attempt("", () -> Workspace.temporary(lake).close());
        try (Bucket bucket = new Bucket(lake.s3())) {
            bucket.checkListable(lake.dataPath());
        }
    }

    private void table(TableSchema table) {
        BaseTable wanted = BaseTable.of(table, lake.decimalMark());
        SidecarCheck sidecars = new SidecarCheck();
        TableShape shape = TableShape.of(wanted, contents, Map.of());
        lake.sidecarsOf(table.name())
                .forEach(sidecar -> attempt(table.name() + ": ", () -> sidecars.columns(sidecar, shape.columns())));
        TablePlan _ = TablePlan.of(shape, lake, contents, sidecars);
    }

    private void attempt(String label, Runnable check) {
        try {
            check.run();
        } catch (PipelineException | CatalogException e) {
            findings.add(Finding.problem(label + e.getMessage()));
        }
    }
}
