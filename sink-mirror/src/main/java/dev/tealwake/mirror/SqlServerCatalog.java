package dev.tealwake.mirror;

import java.util.Optional;

/** Reads the {@code sys} views. */
record SqlServerCatalog(SqlServerDialect dialect) implements CatalogQueries {
    @Override
    public String listColumns(String table) {
        return """
                SELECT c.name, CONCAT(n.name, CASE
                    WHEN n.name LIKE '%char' OR n.name LIKE '%binary' THEN CONCAT('(', CASE WHEN c.max_length < 0 THEN 'max'
                      ELSE CAST(c.max_length / CASE WHEN n.name LIKE 'n%' THEN 2 ELSE 1 END AS varchar(4)) END, ')')
                    WHEN n.name IN ('decimal', 'numeric') THEN CONCAT('(', c.precision, ',', c.scale, ')')
                    WHEN n.name IN ('datetime2', 'datetimeoffset', 'time') THEN CONCAT('(', c.scale, ')') END),
                  c.collation_name, c.is_nullable, c.is_identity,
                  CASE WHEN c.default_object_id <> 0 OR c.is_identity = 1 OR c.is_computed = 1 OR n.name = 'timestamp'
                    THEN 1 ELSE 0 END
                FROM sys.columns c CROSS APPLY (SELECT TYPE_NAME(c.system_type_id) AS name) n
                WHERE c.object_id =\s""" + objectId(table) + " ORDER BY c.column_id";
    }

    @Override
    public String listIndexes(String table) {
        return "SELECT i.name, COL_NAME(i.object_id, c.column_id), i.is_unique, i.is_primary_key,"
                + " CASE WHEN CHARINDEX(" + dialect.literal(SyncColumns.DELETED)
                + ", i.filter_definition) > 0 THEN 1 ELSE 0 END"
                + " FROM sys.indexes i JOIN sys.index_columns c ON c.object_id = i.object_id AND c.index_id = i.index_id"
                + " WHERE c.key_ordinal > 0 AND i.object_id = " + objectId(table)
                + " ORDER BY i.index_id, c.key_ordinal";
    }

    @Override
    public String listForeignKeys(String table) {
        return "SELECT OBJECT_NAME(constraint_object_id), COL_NAME(parent_object_id, parent_column_id),"
                + " OBJECT_NAME(referenced_object_id) FROM sys.foreign_key_columns WHERE parent_object_id = "
                + objectId(table);
    }

    @Override
    public String listTables() {
        return "SELECT name FROM sys.objects WHERE type IN ('U', 'V') AND schema_id = SCHEMA_ID("
                + dialect.literal(dialect.schema()) + ")";
    }

    @Override
    public String findMetadataTable(String fullName) {
        return "SELECT 1 WHERE OBJECT_ID(" + dialect.literal(fullName) + ") IS NOT NULL";
    }

    @Override
    public Optional<String> listConstraints(String table) {
        String enabled = "SELECT QUOTENAME(SCHEMA_NAME(schema_id)) + '.' + QUOTENAME(OBJECT_NAME(parent_object_id)),"
                + " QUOTENAME(name) FROM sys.%s WHERE is_disabled = 0 AND ";
        return Optional.of(enabled.replace("%s", "check_constraints") + "parent_object_id = " + objectId(table)
                + " UNION ALL " + enabled.replace("%s", "foreign_keys") + objectId(table)
                + " IN (parent_object_id, referenced_object_id)");
    }

    String findDatabase(String name) {
        return "SELECT name FROM sys.databases WHERE name = " + dialect.literal(name);
    }

    private String objectId(String table) {
        return "OBJECT_ID(" + dialect.literal(dialect.table(table)) + ")";
    }
}
