package dev.tealwake.accesssql;

import static java.util.stream.Collectors.joining;

import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.Kind;
import dev.tealwake.schemas.Structure.SavedQuery;
import dev.tealwake.testkit.GeneratedTsql;
import dev.tealwake.testkit.TestFolders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A database laid out as the mirror does it, on a MariaDB that all tests share. It also records the T-SQL twin of each view. */
final class TestDatabase {
    private static final LocalServer SERVER = start();

    private final Connection connection;
    private final List<Relation> tables;

    TestDatabase(String name, List<Relation> tables) throws SQLException {
        this.tables = tables;
        connection = SERVER.connect("");
        String collation = connection.getMetaData().getDatabaseProductName().equals("MySQL") ? "0900" : "uca1400";
        execute("CREATE DATABASE " + quote(name) + " COLLATE utf8mb4_" + collation + "_as_ci");
        connection.setCatalog(name);
        for (Relation table : tables) {
            execute("CREATE TABLE " + quote(table.targetName()) + " (" + columns(table, SqlDialect.MARIADB)
                    + ", _sync_is_deleted TINYINT(1) NOT NULL DEFAULT 0)");
        }
    }

    /** MySQL takes MariaDB's place with {@code -Dtealwake.mysqld=PATH}. */
    private static LocalServer start() {
        String mysqld = System.getProperty("tealwake.mysqld");
        Path folder = TestFolders.fresh("server");
        try {
            return mysqld == null
                    ? LocalServer.mariaDb(folder, List.of())
                    : LocalServer.mySql(Path.of(mysqld), folder, List.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    void insert(Relation table, List<List<Object>> rows, int deleted) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + quote(table.targetName())
                + " VALUES (" + "?, ".repeat(table.columns().size()) + deleted + ")")) {
            for (List<Object> row : rows) {
                for (int i = 0; i < row.size(); i++) {
                    insert.setObject(i + 1, row.get(i));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    void index(Relation table, Column column) throws SQLException {
        String prefix = column.kind() == Kind.VARCHAR ? "(40)" : "";
        execute("ALTER TABLE " + quote(table.targetName()) + " ADD INDEX (" + quote(column.name()) + prefix + ")");
    }

    List<Translation> createViews(List<SavedQuery> queries) throws SQLException {
        recordViews(tables, queries);
        List<Translation> views = new Translator(SqlDialect.MARIADB, null, tables).views(queries);
        for (Translation view : views) {
            if (view.sql() != null) {
                execute("CREATE OR REPLACE VIEW " + quote(view.name()) + " AS " + view.sql());
            }
        }
        return views;
    }

    static List<Translation> recordViews(List<Relation> tables, List<SavedQuery> queries) {
        List<Translation> views = new Translator(SqlDialect.SQL_SERVER, "dbo", tables).views(queries);
        views.stream()
                .filter(view -> view.sql() != null)
                .forEach(view -> GeneratedTsql.record(
                        "CREATE VIEW " + SqlDialect.SQL_SERVER.quote(view.name()) + " AS " + view.sql()));
        return views;
    }

    /** Makes the table {@code ruled}, a copy of this one with a default or a rule. Returns MariaDB's translation. */
    Translation createRuled(Relation table, String column, String keyword, String expression) throws SQLException {
        Translation translation = null;
        for (SqlDialect dialect : List.of(SqlDialect.SQL_SERVER, SqlDialect.MARIADB)) {
            Translator translator = new Translator(dialect, "dbo", tables);
            boolean isCheck = keyword.equals("CHECK");
            translation = isCheck
                    ? translator.check(table, column, expression)
                    : translator.defaultValue(table, column, expression);
            if (translation.sql() != null) {
                String clause = " " + keyword + " (" + translation.sql() + ")";
                String sql = table.columns().stream()
                        .map(each -> definition(each, dialect)
                                + (!isCheck && each.name().equals(column) ? clause : ""))
                        .collect(joining(", ", "CREATE TABLE ruled (", isCheck ? "," + clause + ")" : ")"));
                if (dialect == SqlDialect.SQL_SERVER) {
                    GeneratedTsql.record(sql);
                } else {
                    execute("DROP TABLE IF EXISTS ruled; " + sql);
                }
            }
        }
        return translation;
    }

    QueryResult read(String view) throws SQLException {
        return QueryResult.of(connection, "SELECT * FROM " + quote(view));
    }

    static String quote(String name) {
        return SqlDialect.MARIADB.quote(name);
    }

    private static String columns(Relation table, SqlDialect dialect) {
        return table.columns().stream()
                .map(column -> definition(column, dialect))
                .collect(joining(", "));
    }

    private static String definition(Column column, SqlDialect dialect) {
        return dialect.quote(column.name()) + " "
                + switch (column.kind()) {
                    case BOOLEAN -> dialect.pick("bit", "TINYINT(1)");
                    case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
                        column.type().toString();
                    case FLOAT -> dialect.pick("real", "FLOAT");
                    case DOUBLE -> "DOUBLE PRECISION";
                    case TIMESTAMP -> dialect.pick("datetime2", "DATETIME(6)");
                    case UUID -> dialect.pick("uniqueidentifier", "CHAR(36)");
                    case BLOB -> dialect.pick("varbinary(max)", "LONGBLOB");
                    default -> dialect.pick("nvarchar(max)", "TEXT");
                };
    }
}
