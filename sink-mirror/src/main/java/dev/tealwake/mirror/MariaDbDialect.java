package dev.tealwake.mirror;

import dev.tealwake.schemas.ColumnType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MariaDB from 10.6, and MySQL from 8.0.23. */
record MariaDbDialect(Product product, long maxPacket) implements Dialect {
    enum Product {
        MARIADB("utf8mb4_uca1400_as_ci"),
        /** Its only collation that heeds accents but not case has a Thai name, and orders other scripts as usual. */
        MARIADB_BEFORE_10_10("utf8mb4_thai_520_w2"),
        MYSQL("utf8mb4_0900_as_ci");

        private final String collation;

        Product(String collation) {
            this.collation = collation;
        }
    }

    /** Values that are cut, too wide for a page or not in the character set; a trigger's veto; a failed check. */
    private static final Set<Integer> ROW_ERRORS = Set.of(1265, 1366, 1644, 3819, 4025);
    /** A full disk, a lock that timed out, a read-only server, a killed statement. */
    private static final Set<Integer> PASSING_ERRORS = Set.of(1021, 1114, 1205, 1290, 1317, 1927);

    private static final int LONGEST_VARCHAR = 4000;

    @Override
    public String exactCollation() {
        return "utf8mb4_bin";
    }

    @Override
    public String collation() {
        return product.collation;
    }

    @Override
    public @Nullable String schema() {
        return null;
    }

    @Override
    public String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    @Override
    public String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @Override
    public String table(String name) {
        return quote(name);
    }

    @Override
    public String metadataTable(String name) {
        return Metadata.SCHEMA + "_" + name;
    }

    @Override
    public String scratchTable(String name) {
        return Metadata.SCHEMA + "_scratch_" + name;
    }

    @Override
    public String now() {
        return "UTC_TIMESTAMP(6)";
    }

    @Override
    public String newUuid() {
        return "UUID()";
    }

    @Override
    public String identical(String one, String other) {
        return "CAST(" + one + " AS BINARY) = CAST(" + other + " AS BINARY)";
    }

    @Override
    public String identical(SqlType type, String one, String other) {
        return type.family() == SqlType.Family.TEXT || type.family() == SqlType.Family.OTHER
                ? identical(one, other)
                : one + " = " + other;
    }

    @Override
    public String asName(String value) {
        return "CONVERT(" + value + " USING utf8mb4) COLLATE " + exactCollation();
    }

    @Override
    public String hex(String bytes) {
        return "HEX(" + bytes + ")";
    }

    @Override
    public String limit(int rows) {
        return " LIMIT " + rows;
    }

    @Override
    public String update(String alias, String from, String joins, String assignments, String condition) {
        return "UPDATE " + from + " " + joins + " SET " + assignments + " WHERE " + condition;
    }

    @Override
    public SqlType type(String sql) {
        return SqlType.parse(sql, sql);
    }

    @Override
    public String typeOf(ColumnType type, long length) {
        boolean bounded = length > 0 && length <= LONGEST_VARCHAR;
        return switch (type.kind()) {
            case BOOLEAN -> "tinyint(1)";
            case TINYINT -> "tinyint";
            case SMALLINT -> "smallint";
            case INTEGER -> "int";
            case BIGINT -> "bigint";
            case UBIGINT -> "bigint unsigned";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case DECIMAL ->
                product == Product.MYSQL && type.scale() > 30
                        ? "varchar(41)"
                        : "decimal(" + type.precision() + "," + type.scale() + ")";
            case VARCHAR, DECIMAL_TEXT -> bounded ? "varchar(" + length + ")" : "longtext";
            case BLOB -> bounded ? "varbinary(" + length + ")" : "longblob";
            case DATE -> "date";
            case TIMESTAMP, TIMESTAMPTZ -> "datetime(6)";
            case INTERVAL -> "time(6)";
            case UUID -> "char(36)";
        };
    }

    @Override
    public String syncTimeType() {
        return "datetime(6)";
    }

    /** A row may be declared as 64 KB, of which 8 KB are in its page. Columns of over 255 bytes can leave the page. */
    @Override
    public boolean isTooWide(List<Long> lengths) {
        return lengths.stream().mapToLong(length -> length * 4).sum() > 56_000
                || lengths.stream()
                                .mapToLong(length -> length < 64 ? length * 4 : 41)
                                .sum()
                        > 6000;
    }

    /** Strict mode refuses what the column's character set lacks. */
    @Override
    public boolean canStore(StoredColumn column, String text) {
        return true;
    }

    @Override
    public List<String> sessionSettings() {
        return List.of("SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION',"
                + " time_zone = '+00:00', foreign_key_checks = 0, sql_safe_updates = 0, lock_wait_timeout = 60,"
                + " wait_timeout = 86400, sql_select_limit = 18446744073709551615, collation_connection = "
                + collation()
                + (product == Product.MYSQL ? "" : ", check_constraint_checks = 0, max_statement_time = 0"));
    }

    @Override
    public int longestName() {
        return 64;
    }

    @Override
    public int maxParameters() {
        return 65_000;
    }

    /** Escaping may double a value. */
    @Override
    public long maxBytes() {
        return maxPacket / 2 - 1024;
    }

    @Override
    public SqlFailure.Blame blame(int errorCode) {
        return ROW_ERRORS.contains(errorCode)
                ? SqlFailure.Blame.ROW
                : PASSING_ERRORS.contains(errorCode) ? SqlFailure.Blame.CONNECTION : SqlFailure.Blame.STATEMENT;
    }

    @Override
    public CatalogQueries catalog() {
        return new MariaDbCatalog(this);
    }

    @Override
    public Ddl ddl() {
        return new MariaDbDdl(this);
    }

    @Override
    public String createDatabase(String name) {
        return "CREATE DATABASE IF NOT EXISTS " + quote(name) + " CHARACTER SET utf8mb4 COLLATE " + collation();
    }
}
