package dev.tealwake.sqlserver;

import java.util.ArrayList;
import java.util.List;

/** What the server, the database and the user have of what CDC needs. */
record CdcSetup(boolean editionLacksCdc, boolean enabled, boolean permitted, String database, String user) {
    /**
     * Express lacks CDC, as do the Azure services that have no Agent. Without VIEW DEFINITION, the catalog would hide
     * security policies, and a filtered table would pass for one that CDC may follow.
     */
    private static final String QUERY = """
  SELECT CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) IN (2, 3, 8) THEN 0 ELSE 1 END, is_cdc_enabled,
    CASE WHEN IS_MEMBER('db_owner') = 1 OR HAS_PERMS_BY_NAME('cdc', 'SCHEMA', 'SELECT') = 1
      AND HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'VIEW DATABASE STATE') = 1
      AND HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'VIEW DEFINITION') = 1 THEN 1 ELSE 0 END, name, USER_NAME()
  FROM sys.databases WHERE database_id = DB_ID()""";

    static CdcSetup read(Session session) {
        return session.one(
                QUERY,
                row -> new CdcSetup(
                        row.getBoolean(1), row.getBoolean(2), row.getBoolean(3), row.getString(4), row.getString(5)));
    }

    /** Whether the user can ask about capture instances and the capture job. */
    boolean isReadable() {
        return !editionLacksCdc && enabled && permitted;
    }

    List<Obstacle> obstacles() {
        if (editionLacksCdc) {
            return List.of(new Obstacle("this edition of SQL Server has no CDC", ""));
        }
        List<Obstacle> found = new ArrayList<>();
        if (!enabled) {
            found.add(new Obstacle("CDC is not enabled for the database", "EXEC sys.sp_cdc_enable_db"));
        }
        if (!permitted) {
            String to = " TO " + Session.quote(user);
            found.add(new Obstacle(
                    "the user may not read CDC's tables and progress, or see security policies",
                    "GRANT SELECT ON SCHEMA::cdc" + to + "; GRANT VIEW DATABASE STATE, VIEW DEFINITION" + to));
        }
        return List.copyOf(found);
    }
}
