package dev.tealwake.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This mirror's rows in one bookkeeping table. The mirrors in one SQL Server database share those tables, so each row
 * starts with the schema that it is about.
 */
record Metadata(Session session, Table table) {
    static final String SCHEMA = "sync_metadata";
    /** Three names fit in SQL Server's largest key. */
    static final int NAME_LENGTH = 140;

    /** Format 1 had no table of formats, and kept offsets as numbers. */
    private static final int FORMAT = 2;

    /** Each column is a name and a type from {@link #type}. */
    enum Table {
        FORMATS(0, "format number"),
        MIRRORS(0, "source name, version name, fingerprint name"),
        OFFSETS(
                1,
                "source_table name, table_name text, generation number, next_offset text, as_of number,"
                        + " status name, error text, table_schema text"),
        RUNS(
                1,
                "run_id name, source name, started_at time, finished_at time, status name, error text,"
                        + " rows_inserted number, rows_updated number, rows_deleted number, rows_remapped number,"
                        + " rows_recycled number, rows_set_aside number"),
        REJECTS(2, "table_name name, id digest, cause name, row_key text, reason text, source_row bytes"),
        OBJECTS(3, "kind word, table_name name, name name, related name, status name, detail text"),
        COLUMNS(2, "table_name name, column_name name, sql_type name, required number"),
        REMAPS(2, "table_name name, old_key name, new_key name"),
        DEPARTED(2, "table_name name, row_hash name");

        private final int keyColumns;
        private final String columns;

        Table(int keyColumns, String columns) {
            this.keyColumns = keyColumns;
            this.columns = columns;
        }
    }

    /** MariaDB logs even a CREATE that does nothing, which would disturb whoever follows the mirror's own log. */
    static void createAll(Mirror mirror) {
        Session session = mirror.session();

        session.dialect().ddl().createSchemas().forEach(session::execute);
        Stream.of(Table.values())
                .map(mirror::metadata)
                .filter(table -> !table.exists())
                .forEach(Metadata::create);
        upgrade(mirror);
    }

    /** Whether a format is on record. Throws if it is one that this program does not know. */
    static boolean hasFormat(Mirror mirror) {
        Metadata formats = mirror.metadata(Table.FORMATS);
        List<Result> stored = formats.select("m.format", formats.mine());
        if (!stored.isEmpty() && stored.get(0).number(0) > FORMAT) {
            throw new PipelineException("This mirror was written by a newer Tealwake, in format "
                    + stored.get(0).number(0) + ". Upgrade this one");
        }
        return !stored.isEmpty();
    }

    private static void upgrade(Mirror mirror) {
        if (!hasFormat(mirror)) {
            Metadata offsets = mirror.metadata(Table.OFFSETS);
            mirror.alter(mirror.dialect().ddl().retype(offsets.name(), "next_offset", offsets.type("text")));
            mirror.metadata(Table.FORMATS).insertRow((long) FORMAT);
        }
    }

    boolean exists() {
        return session.exists(session.dialect().catalog().findMetadataTable(name()));
    }

    String name() {
        return session.dialect().metadataTable("tealwake_" + table.name().toLowerCase(Locale.ROOT));
    }

    /** The condition for this mirror's rows, where the statement calls the table {@code m}. */
    String mine() {
        return "m.mirror = " + session.dialect().literal(mirror());
    }

    /** The condition for the rows about one table. */
    String about(String tableName) {
        return mine() + " AND m.table_name = " + session.dialect().literal(tableName);
    }

    /** The start of a statement that inserts what it selects about one table; the other columns are to follow. */
    String insertAbout(String tableName) {
        return "INSERT INTO " + name() + " (" + String.join(", ", columnNames()) + ") SELECT DISTINCT "
                + session.dialect().literal(mirror()) + ", " + session.dialect().literal(tableName) + ", ";
    }

    List<Result> select(String columns, String condition, @Nullable Object... parameters) {
        return session.query("SELECT " + columns + " FROM " + name() + " m WHERE " + condition, parameters);
    }

    boolean has(String condition) {
        return !select(
                        "m.mirror",
                        condition + " ORDER BY m.mirror" + session.dialect().limit(1))
                .isEmpty();
    }

    long update(String assignments, String condition, @Nullable Object... parameters) {
        return session.execute(session.dialect().update("m", name() + " m", "", assignments, condition), parameters);
    }

    long delete(String condition, @Nullable Object... parameters) {
        return deleteJoined("", condition, parameters);
    }

    long deleteJoined(String joins, String condition, @Nullable Object... parameters) {
        return session.execute("DELETE m FROM " + name() + " m " + joins + " WHERE " + condition, parameters);
    }

    /** Each row has all the columns but the first. */
    void insert(List<@Nullable Object[]> rows) {
        List<@Nullable Object[]> scoped = new ArrayList<>();
        rows.forEach(row -> scoped.add(
                Stream.concat(Stream.of(mirror()), Arrays.stream(row)).toArray()));
        session.insert(name(), columnNames(), scoped);
    }

    void insertRow(@Nullable Object... values) {
        insert(Collections.singletonList(values));
    }

    private String mirror() {
        return requireNonNullElse(session.dialect().schema(), "");
    }

    private void create() {
        List<String> definitions = new ArrayList<>();
        for (String column : columns()) {
            String[] parts = column.split(" ", 2);
            definitions.add(
                    parts[0] + " " + type(parts[1]) + (definitions.size() <= table.keyColumns ? " NOT NULL" : " NULL"));
        }
        definitions.add("PRIMARY KEY (" + String.join(", ", columnNames().subList(0, table.keyColumns + 1)) + ")");
        session.execute(session.dialect().ddl().createTable(name(), definitions));
    }

    private List<String> columns() {
        return List.of(("mirror name, " + table.columns).split(", ", -1));
    }

    private List<String> columnNames() {
        return columns().stream().map(column -> column.split(" ", 2)[0]).toList();
    }

    private String type(String kind) {
        Dialect dialect = session.dialect();
        ColumnType text = ColumnType.of(Kind.VARCHAR);
        return switch (kind) {
            case "name" -> dialect.typeOf(text, NAME_LENGTH) + " COLLATE " + dialect.exactCollation();
            case "word" -> dialect.typeOf(text, 16);
            case "text" -> dialect.typeOf(Kind.VARCHAR);
            case "number" -> dialect.typeOf(Kind.BIGINT);
            case "time" -> dialect.typeOf(Kind.TIMESTAMP);
            case "digest" -> dialect.typeOf(ColumnType.of(Kind.BLOB), SourceRow.ID_BYTES);
            case "bytes" -> dialect.typeOf(Kind.BLOB);
            default -> throw new IllegalArgumentException(kind);
        };
    }
}
