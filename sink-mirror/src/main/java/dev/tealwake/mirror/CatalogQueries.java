package dev.tealwake.mirror;

import java.util.Optional;

/** The queries that ask a server what its database holds. */
interface CatalogQueries {
    /** Selects name, type, collation, and whether it is nullable, an identity, and filled by the server. */
    String listColumns(String table);

    /** Selects index, column, and whether it is unique, primary, and for live rows only. */
    String listIndexes(String table);

    /** Selects key, column and parent table. */
    String listForeignKeys(String table);

    /** Selects the names of tables and views. */
    String listTables();

    /** Selects a row if the {@link Dialect#metadataTable} exists. */
    String findMetadataTable(String fullName);

    /** Selects table and name of each constraint that {@link Dialect#sessionSettings} leave in the way of writes. */
    Optional<String> listConstraints(String table);
}
