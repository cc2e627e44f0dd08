package dev.tealwake.mirror;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.sink.Batch;
import dev.tealwake.runtime.sink.Comparison;
import dev.tealwake.runtime.sink.Progress;
import dev.tealwake.runtime.sink.Target;
import dev.tealwake.runtime.topics.TopicPosition;
import dev.tealwake.schemas.AvroSchemas;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.EventEncoder;
import dev.tealwake.schemas.Kind;
import dev.tealwake.schemas.Operation;
import dev.tealwake.schemas.Row;
import dev.tealwake.schemas.Structure;
import dev.tealwake.schemas.TableSchema;
import dev.tealwake.schemas.Values;
import dev.tealwake.testkit.RandomValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Takes the real code through each of its branches, so that {@code .ci/check-tsql} sees every kind of statement. */
class GeneratedTsqlTest {
    private static final TableSchema PRODUCT =
            new TableSchema("tblProduct", Catalogue.PRODUCT, List.of("ProductID"), null);
    private static final TableSchema NOTE_ITEM =
            new TableSchema("tblDeliveryNoteItem", Catalogue.NOTE_ITEM, List.of("ItemID"), null);
    private static final String TEXT = "Latin1_General_100_CI_AS";
    private static final String SELECT_OBJECTS = "SELECT kind, table_name";

    private final ScriptedSession session = new ScriptedSession();
    private final Map<String, Object> settings = new HashMap<>();

    @BeforeEach
    void scriptAnEmptyMirror() {
        session.answer("SELECT version", "v1");
        session.answer("SELECT m.mirror", "dbo");
        session.answer("SELECT COUNT(*)", "0");
        session.answer("SELECT MIN(s.seq)", "0|0");
    }

    @Test
    void createsTablesAndObjects() {
        List<Column> columns = new ArrayList<>(List.of(new Column("a]'b", Kind.INTEGER)));
        RandomValues.TYPES.forEach(type -> columns.add(new Column("a " + type, type)));
        TableSchema kinds = TableSchema.keyless("kinds", columns, null);
        settings.put("views", Map.of("by hand", "SELECT 1 AS one"));
        Structure structure = Catalogue.structure(50);
        List<TableSchema> tables = List.of(PRODUCT, NOTE_ITEM, kinds);
        tables.forEach(table -> appearsWhenCreated(table, structure));
        session.refuse("CREATE UNIQUE INDEX", 1);
        session.answer(
                session.dialect().catalog().listIndexes("tblProduct"),
                () -> session.ran("CREATE UNIQUE INDEX")
                        ? ScriptedSession.results("by_strCode|strCode|1|0|1")
                        : List.of());
        Random random = new Random(4);

        write(structure, batch -> {
            tables.forEach(batch::replace);
            for (int i = 0; i < 20; i++) {
                batch.append(
                        kinds,
                        events(
                                kinds,
                                kinds.columns().stream()
                                        .map(column -> RandomValues.next(random, column.type()))
                                        .toArray()));
            }
        });

        assertRan(
                "CREATE SCHEMA",
                "[ProductID] int NOT NULL IDENTITY",
                "[a]]'b] int NULL",
                "WHERE [strCode] IS NOT NULL AND _sync_is_deleted = 0",
                "CREATE INDEX [byProduct]",
                "DEFAULT (NEWID()) FOR [_tealwake_content]",
                "WITH NOCHECK ADD CONSTRAINT [CK_tblDeliveryNoteItem_intQuantity] CHECK",
                "WITH NOCHECK ADD CONSTRAINT [FK_tblDeliveryNoteItem_product] FOREIGN KEY",
                "CREATE OR ALTER VIEW [it's [odd]]].[qryLabels]",
                "SET IDENTITY_INSERT",
                "ESCAPE '!'");
    }

    @ParameterizedTest
    @CsvSource({"true, varchar(64)", "false, varchar(64)", "false, binary(32)"})
    void writesRowsAndSettlesCollisions(String softDelete, String hashType) {
        settings.put("soft_delete", softDelete);
        session.answer("SELECT source FROM", "catalogue");
        session.answer("FROM sys.objects", "tblProduct", "tblDeliveryNoteItem", "gone");
        session.answer(
                "SELECT source_table",
                () -> Stream.of(PRODUCT, NOTE_ITEM)
                        .map(table -> new Result(Arrays.asList(
                                table.name(),
                                table.name(),
                                "1",
                                "1",
                                "1",
                                "success",
                                null,
                                AvroSchemas.valueSchema(table))))
                        .toList());
        has(
                "tblProduct",
                hashType,
                "ProductID|int|NULL|0|1|1",
                "strCode|nvarchar(50)|" + TEXT + "|1|0|0",
                "strDescription|varchar(100)|" + TEXT + "|1|0|0");
        has(
                "tblDeliveryNoteItem",
                hashType,
                "ItemID|nvarchar(9)|" + TEXT + "|0|0|0",
                "refProductID|int|NULL|1|0|0",
                "intQuantity|int|NULL|0|1|1");
        has("gone", hashType, "id|int|NULL|0|0|0");
        session.answer(
                session.dialect().catalog().listIndexes("tblProduct"),
                "code|strCode|1|0|0",
                "live|strCode|1|0|1",
                "live|strDescription|1|0|1",
                "all|strCode|1|0|0",
                "all|strDescription|1|0|0");
        session.answer("sys.check_constraints", "[dbo].[tblProduct]|[CK_price]");
        session.answer("SELECT m.table_name, COUNT(*)", "tblProduct|1|a reason");

        session.answer("h.n > 0", "1|HAT|Top hat|Top hat");

        session.answerOnce("SELECT s.seq, s.state", ScriptedSession.results("0|3|a reason"));
        session.refuse("INSERT INTO " + session.dialect().table("tblProduct"), 3);

        write(Catalogue.structure(50), batch -> {
            batch.merge(PRODUCT, events(PRODUCT, 3, "HAT", "Top hat"));
            batch.note(PRODUCT, events(TableSchema.SET_ASIDE, "7", "unreadable", UUID.randomUUID(), 1));
            batch.replace(NOTE_ITEM);
            batch.drop("gone");
        });

        assertRan(
                "NOCHECK CONSTRAINT [CK_price]",
                " CHECK CONSTRAINT [CK_price]",
                "s.seq BETWEEN",
                "CONCAT('~~', h.n)",
                "t.[strCode] = NULL",
                "t.[strCode] = r.code",
                "t.[refProductID] = m.new_key",
                "s.c1 = m.new_key",
                "DATALENGTH(",
                "cannot change the identity column",
                "INSERT INTO sync_metadata.tealwake_rejects",
                "m.id IN (",
                softDelete.equals("true") ? "[gone] t" : "INSERT INTO sync_metadata.tealwake_departed");
    }

    @Test
    void changesColumnsAndDropsObjects() {
        has(
                "tblProduct",
                "varchar(64)",
                "ProductID|smallint|NULL|0|0|0",
                "strCode|int|NULL|1|0|0",
                "old|int|NULL|0|0|0");
        session.answer(session.dialect().catalog().listIndexes("tblProduct"), "PK|ProductID|1|1|0");
        session.answer("SELECT column_name", "ProductID|smallint|1", "strCode|int|0");
        session.answer(
                SELECT_OBJECTS,
                Stream.of(ObjectKind.values())
                        .map(kind -> new ObjectId(kind, "tblProduct", "x").kindName() + "|tblProduct|x|x|created|x")
                        .toArray(String[]::new));
        Mirror mirror = mirror();
        ObjectKeeper objects = new ObjectKeeper(mirror);
        TableDesign design = TableDesign.of(PRODUCT, Structure.EMPTY, session.dialect(), mirror.settings());

        objects.dropAllBut(List.of());
        new TableShaper(mirror, objects, design).rebuild();
        session.answer(session.dialect().catalog().listIndexes("tblProduct"), "PK|old|1|1|0");
        mirror.forgetTables();
        new TableShaper(mirror, objects, design).rebuild();

        assertRan(
                "DROP VIEW",
                "DROP INDEX [x] ON",
                "DROP CONSTRAINT [x]",
                "ALTER COLUMN [ProductID] int NOT NULL",
                "ADD CONSTRAINT [PK] PRIMARY KEY",
                "N'strCode_old', 'COLUMN'",
                "ADD [strDescription] nvarchar(max)",
                "ALTER COLUMN [old] int NULL",
                "N'tblProduct_old'");
    }

    @Test
    void connectsAndCompares() {
        SqlServerDialect dialect = (SqlServerDialect) session.dialect();
        dialect.sessionSettings().forEach(session::execute);
        session.query(dialect.catalog().findDatabase("it's"));
        session.execute(dialect.createDatabase("it's"));
        has(
                "tblDeliveryNoteItem",
                "varchar(64)",
                "ItemID|int|NULL|0|1|1",
                "refProductID|ntext|NULL|1|0|0",
                "intQuantity|image|NULL|1|0|0");
        session.answer("SELECT 1 WHERE OBJECT_ID", "1");
        session.answer("SELECT DISTINCT m.table_name", "tblProduct");
        try (Comparison comparison = new MirrorComparison(session, dialect, mirror().settings())) {
            comparison.expect(NOTE_ITEM, events(NOTE_ITEM, 1, 2, null));
            comparison.finish(NOTE_ITEM, mismatch -> {});
        }
        session.answer("SELECT m.table_name, COUNT(*)", "tblProduct|1");
        assertThat(new Rejects(mirror()).list().counts()).containsOnlyKeys("tblProduct");
        assertRan(
                "CREATE DATABASE [it's]",
                "CREATE TABLE #tealwake_stage",
                "LOWER(m.new_key)",
                "m.source_row",
                "AS varbinary(max))");
    }

    @Test
    void checksPermissions() {
        session.answer("fn_my_permissions", "SELECT", "INSERT", "UPDATE", "DELETE");
        session.answer("USER_NAME()", "sync");
        session.answer("SUSER_SNAME()", "sync|0");
        assertThat(SqlServerCheck.inDatabase(session, "Hire"))
                .singleElement()
                .asString()
                .contains("lacks ALTER, REFERENCES", "db_owner ADD MEMBER [sync]");
        assertThat(SqlServerCheck.withoutDatabase(session))
                .singleElement()
                .asString()
                .contains("dbcreator ADD MEMBER [sync]");
    }

    private void write(Structure structure, Consumer<Batch> events) {
        try (Target target = new MirrorTarget(mirror(), "catalogue")) {
            target.describe(structure);
            try (Batch batch = target.begin(Set.of())) {
                events.accept(batch);
                assertThat(batch.prepare()).isEmpty();
                batch.commit(Stream.of("tblProduct", "tblDeliveryNoteItem", "kinds")
                        .collect(toMap(
                                table -> table,
                                table -> new Progress(
                                        table, 1, TopicPosition.of(2), 3, Progress.Status.SUCCESS, null))));
            }
        }
    }

    private Mirror mirror() {
        return new Mirror(session, MirrorSettings.read(Section.root(settings, Path.of("."), Map.of())));
    }

    private void appearsWhenCreated(TableSchema table, Structure structure) {
        String[] columns = TableDesign.of(table, structure, session.dialect(), mirror().settings()).columns().stream()
                .map(column -> String.join(
                        "|",
                        column.name(),
                        column.type().sql(),
                        requireNonNullElse(column.collation(), "NULL"),
                        "1",
                        column.identity() ? "1|1" : "0|0"))
                .toArray(String[]::new);
        session.answer(
                session.dialect().catalog().listColumns(table.name()),
                () -> session.ran("CREATE TABLE " + session.dialect().table(table.name()))
                        ? withSyncColumns("varchar(64)", columns)
                        : List.of());
    }

    private void has(String table, String hashType, String... columns) {
        session.answer(session.dialect().catalog().listColumns(table), () -> withSyncColumns(hashType, columns));
    }

    private static List<Result> withSyncColumns(String hashType, String... columns) {
        return ScriptedSession.results(Stream.concat(
                        Stream.of(columns),
                        SyncColumns.ALL.stream()
                                .map(name -> name + "|" + (name.equals(SyncColumns.HASH) ? hashType : "bit")
                                        + "|NULL|0|0|1"))
                .toArray(String[]::new));
    }

    private static EventBatch events(TableSchema table, Object... values) {
        Row row = new Row();
        IntStream.range(0, values.length)
                .forEach(i -> Values.add(row, table.columns().get(i).type(), values[i]));
        EventBatch events = new EventBatch();
        events.add(new EventEncoder(table, 1, 1).value(Operation.INSERT, 0, row));
        return events;
    }

    private void assertRan(String... fragments) {
        assertThat(Stream.of(fragments).filter(fragment -> !session.ran(fragment)))
                .as("never generated")
                .isEmpty();
    }
}
