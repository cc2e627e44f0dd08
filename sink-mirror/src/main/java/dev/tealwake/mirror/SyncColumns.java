package dev.tealwake.mirror;

import dev.tealwake.schemas.Kind;
import java.util.List;

/** The columns that the mirror adds to every table. Statements call the table {@code t}. */
final class SyncColumns {
    static final String HASH = "_sync_row_hash";
    static final String DELETED = "_sync_is_deleted";
    static final String LAST_SEEN = "_sync_last_seen_at";
    private static final String UPDATED = "_sync_updated_at";
    static final List<String> ALL = List.of(HASH, DELETED, LAST_SEEN, UPDATED);

    /** On MariaDB, which has no filtered indexes: a hidden column that is NULL in soft-deleted rows. */
    static final String LIVE = "_sync_live";

    static final String IS_LIVE = "t." + DELETED + " = 0";

    private SyncColumns() {}

    /** Each has a default, so that forms which do not know them can insert. */
    static List<String> definitions(Dialect dialect) {
        String time = " " + dialect.syncTimeType() + " NOT NULL DEFAULT (" + dialect.now() + ")";
        return List.of(
                HASH + " varchar(64) NOT NULL DEFAULT ''",
                DELETED + " " + dialect.typeOf(Kind.BOOLEAN) + " NOT NULL DEFAULT 0",
                LAST_SEEN + time,
                UPDATED + time);
    }

    /** The assignments that soft-delete a row. */
    static String flagging(Dialect dialect) {
        return "t." + DELETED + " = 1, " + touching(dialect);
    }

    static String touching(Dialect dialect) {
        return "t." + UPDATED + " = " + dialect.now();
    }
}
