package dev.tealwake.mirror;

import static java.util.stream.Collectors.joining;

import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All the SQL that differs between the servers. Names are given plain, and quoted here, except in the parameters
 * called {@code from}, which take a quoted table with its alias.
 */
interface Dialect {
    /** Tells apart any two names that differ. */
    String exactCollation();

    /** Ignores letter case and heeds accents, as Access does. */
    String collation();

    /** Null where there are none. */
    @Nullable
    String schema();

    String quote(String name);

    String literal(String text);

    String table(String name);

    String metadataTable(String name);

    String scratchTable(String name);

    /** The present time in UTC. */
    String now();

    String newUuid();

    /** A condition that two texts are the same to the last byte. */
    String identical(String one, String other);

    /** A condition that two values of one type, neither of them NULL, are exactly the same. */
    String identical(SqlType type, String one, String other);

    /** The value as text that compares with the metadata's names. */
    String asName(String value);

    String hex(String bytes);

    /** What follows {@code ORDER BY} to keep the first rows only. */
    String limit(int rows);

    String update(String alias, String from, String joins, String assignments, String condition);

    SqlType type(String sql);

    /** @param length of text or bytes; zero for no limit */
    String typeOf(ColumnType type, long length);

    String syncTimeType();

    /** Whether a row with text columns of these lengths would be too large to be declared. */
    boolean isTooWide(List<Long> lengths);

    /** False if the server would quietly store other characters. */
    boolean canStore(StoredColumn column, String text);

    List<String> sessionSettings();

    int maxParameters();

    /** The most characters in the name of a table or column. */
    int longestName();

    /** The most bytes of values that one statement may carry. */
    long maxBytes();

    SqlFailure.Blame blame(int errorCode);

    CatalogQueries catalog();

    Ddl ddl();

    String createDatabase(String name);

    default String typeOf(Kind kind) {
        return typeOf(ColumnType.of(kind), 0);
    }

    default String quoteAll(List<String> names) {
        return names.stream().map(this::quote).collect(joining(", "));
    }
}
