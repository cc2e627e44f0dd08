package dev.tealwake.mirror;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tealwake.schemas.ColumnType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;

/** SQL Server from 2016 SP1. */
record SqlServerDialect(String schema) implements Dialect {
    /** Overflow, a missing value, a constraint, a duplicate, a row or key that is too long, a trigger's veto. */
    private static final Set<Integer> ROW_ERRORS =
            Set.of(220, 242, 245, 511, 515, 547, 1505, 1946, 2601, 2627, 2628, 8115, 8152, 50_000);
    /** A full disk or log, a deadlock, a lock that timed out. */
    private static final Set<Integer> PASSING_ERRORS = Set.of(1101, 1105, 1205, 1222, 9002);

    private static final Charset WESTERN = Charset.forName("windows-1252");

    @Override
    public String exactCollation() {
        return "Latin1_General_100_BIN2";
    }

    @Override
    public String collation() {
        return "Latin1_General_100_CI_AS";
    }

    @Override
    public String quote(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }

    @Override
    public String literal(String text) {
        return "N'" + text.replace("'", "''") + "'";
    }

    @Override
    public String table(String name) {
        return quote(schema) + "." + quote(name);
    }

    @Override
    public String metadataTable(String name) {
        return Metadata.SCHEMA + "." + name;
    }

    @Override
    public String scratchTable(String name) {
        return "#tealwake_" + name;
    }

    @Override
    public String now() {
        return "SYSUTCDATETIME()";
    }

    @Override
    public String newUuid() {
        return "NEWID()";
    }

    @Override
    public String identical(String one, String other) {
        return one + " = " + other + " COLLATE " + exactCollation() + " AND DATALENGTH(" + one + ") = DATALENGTH("
                + other + ")";
    }

    /** An adopted column may be ntext, image or xml, which have no {@code =}. Bytes are compared padded with zeros. */
    @Override
    public String identical(SqlType type, String one, String other) {
        return switch (type.family()) {
            case TEXT, OTHER -> identical("CAST(" + one + " AS nvarchar(max))", "CAST(" + other + " AS nvarchar(max))");
            case BINARY ->
                "CAST(" + one + " AS varbinary(max)) = CAST(" + other + " AS varbinary(max)) AND DATALENGTH(" + one
                        + ") = DATALENGTH(" + other + ")";
            case NUMBER, FLOAT, DOUBLE, DATE, DATETIME, TIME, UUID -> one + " = " + other;
        };
    }

    @Override
    public String asName(String value) {
        return "CAST(" + value + " AS nvarchar(" + Metadata.NAME_LENGTH + ")) COLLATE " + exactCollation();
    }

    @Override
    public String hex(String bytes) {
        return "CONVERT(varchar(64), " + bytes + ", 2)";
    }

    @Override
    public String limit(int rows) {
        return " OFFSET 0 ROWS FETCH NEXT " + rows + " ROWS ONLY";
    }

    @Override
    public String update(String alias, String from, String joins, String assignments, String condition) {
        return "UPDATE " + alias + " SET " + assignments + " FROM " + from + " " + joins + " WHERE " + condition;
    }

    @Override
    public SqlType type(String sql) {
        return switch (sql) {
            case "tinyint" -> SqlType.parse(sql, "tinyint unsigned");
            case "real" -> SqlType.parse(sql, "float");
            case "float" -> SqlType.parse(sql, "double");
            // It counts in 300ths of a second, so only hundredths are sure to come back as they were.
            case "datetime" -> SqlType.parse(sql, "datetime(2)").between(1753, 9999);
            default -> SqlType.parse(sql, sql);
        };
    }

    @Override
    public String typeOf(ColumnType type, long length) {
        return switch (type.kind()) {
            case BOOLEAN -> "bit";
            // SQL Server's tinyint has no sign.
            case TINYINT, SMALLINT -> "smallint";
            case INTEGER -> "int";
            case BIGINT -> "bigint";
            case UBIGINT -> "decimal(20,0)";
            case FLOAT -> "real";
            case DOUBLE -> "float";
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case VARCHAR, DECIMAL_TEXT -> "nvarchar(" + (length > 0 && length <= 4000 ? length : "max") + ")";
            case BLOB -> "varbinary(" + (length > 0 && length <= 8000 ? length : "max") + ")";
            case DATE -> "date";
            case TIMESTAMP, TIMESTAMPTZ -> "datetime2(6)";
            // Its time is a time of day, and an interval may be negative or last for days.
            case INTERVAL -> "nvarchar(24)";
            case UUID -> "uniqueidentifier";
        };
    }

    /** Fractions of a second make linked Access forms report write conflicts. */
    @Override
    public String syncTimeType() {
        return "datetime2(0)";
    }

    @Override
    public boolean isTooWide(List<Long> lengths) {
        return false;
    }

    /** An adopted column that is not Unicode would turn what its code page lacks into question marks. */
    @Override
    public boolean canStore(StoredColumn column, String text) {
        if (column.type().isUtf16()) {
            return true;
        }
        boolean western = String.valueOf(column.collation()).matches("(SQL_Latin1_General_CP1_|Latin1_General_).*");
        return (western ? WESTERN : US_ASCII).newEncoder().canEncode(text);
    }

    /** Filtered indexes need ARITHABORT, and savepoints need an error to end only its own statement. */
    @Override
    public List<String> sessionSettings() {
        return List.of("SET NOCOUNT, XACT_ABORT OFF", "SET ANSI_WARNINGS, ARITHABORT ON", "SET LOCK_TIMEOUT 60000");
    }

    @Override
    public int longestName() {
        return 128;
    }

    @Override
    public int maxParameters() {
        return 2000;
    }

    @Override
    public long maxBytes() {
        return Integer.MAX_VALUE;
    }

    @Override
    public SqlFailure.Blame blame(int errorCode) {
        return ROW_ERRORS.contains(errorCode)
                ? SqlFailure.Blame.ROW
                : PASSING_ERRORS.contains(errorCode) ? SqlFailure.Blame.CONNECTION : SqlFailure.Blame.STATEMENT;
    }

    @Override
    public SqlServerCatalog catalog() {
        return new SqlServerCatalog(this);
    }

    @Override
    public Ddl ddl() {
        return new SqlServerDdl(this);
    }

    @Override
    public String createDatabase(String name) {
        return "IF DB_ID(" + literal(name) + ") IS NULL CREATE DATABASE " + quote(name) + " COLLATE " + collation();
    }
}
