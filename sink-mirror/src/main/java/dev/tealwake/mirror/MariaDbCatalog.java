package dev.tealwake.mirror;

import java.util.Optional;

/** Reads {@code information_schema}. */
record MariaDbCatalog(MariaDbDialect dialect) implements CatalogQueries {
    @Override
    public String listColumns(String table) {
        return "SELECT COLUMN_NAME, CAST(COLUMN_TYPE AS CHAR), COLLATION_NAME, IS_NULLABLE = 'YES',"
                + " EXTRA LIKE '%auto_increment%', COALESCE(COLUMN_DEFAULT, 'NULL') <> 'NULL' OR EXTRA <> ''"
                + from("COLUMNS", table) + " ORDER BY ORDINAL_POSITION";
    }

    @Override
    public String listIndexes(String table) {
        return "SELECT INDEX_NAME, COLUMN_NAME, NON_UNIQUE = 0, INDEX_NAME = 'PRIMARY', COLUMN_NAME <=> "
                + dialect.literal(SyncColumns.LIVE) + from("STATISTICS", table) + " ORDER BY INDEX_NAME, SEQ_IN_INDEX";
    }

    @Override
    public String listForeignKeys(String table) {
        return "SELECT CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_NAME" + from("KEY_COLUMN_USAGE", table)
                + " AND REFERENCED_TABLE_NAME IS NOT NULL";
    }

    @Override
    public String listTables() {
        return "SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE()";
    }

    @Override
    public String findMetadataTable(String fullName) {
        return "SELECT 1" + from("TABLES", fullName);
    }

    @Override
    public Optional<String> listConstraints(String table) {
        return Optional.empty();
    }

    private String from(String view, String table) {
        return " FROM information_schema." + view + " WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = "
                + dialect.literal(table);
    }
}
