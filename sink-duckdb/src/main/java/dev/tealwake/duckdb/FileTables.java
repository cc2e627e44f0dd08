package dev.tealwake.duckdb;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.StoredTables;
import dev.tealwake.schemas.TableSchema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The published file, opened for reading. One that does not exist has no tables. */
final class FileTables implements StoredTables {
    private final DuckDb db = DuckDb.temporary();
    private final FileColumns columns = new FileColumns(db);
    private final Set<String> tables;

    FileTables(Path file) {
        try {
            if (Files.exists(file)) {
                AttachedFile.attachForReading(db, file);
            }
            tables = AttachedFile.tables(db, "main");
        } catch (DuckDb.StatementException e) {
            db.close();
            throw AttachedFile.cannotOpen(file, e);
        }
    }

    @Override
    public DuckDb db() {
        return db;
    }

    @Override
    public Map<String, String> types(TableSchema table) {
        return new TableDefinition(columns, table).types();
    }

    @Override
    public Optional<String> rows(TableSchema table) {
        return Optional.of(table.name()).filter(tables::contains).map(AttachedFile::table);
    }

    @Override
    public void close() {
        db.close();
    }
}
