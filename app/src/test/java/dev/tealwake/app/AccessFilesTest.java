package dev.tealwake.app;

import static dev.tealwake.testkit.TealwakeProcess.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.healthmarketscience.jackcess.ColumnBuilder;
import com.healthmarketscience.jackcess.DataType;
import com.healthmarketscience.jackcess.Database;
import com.healthmarketscience.jackcess.DatabaseBuilder;
import com.healthmarketscience.jackcess.Table;
import com.healthmarketscience.jackcess.TableBuilder;
import dev.tealwake.access.AccessSourceType;
import dev.tealwake.duckdb.DuckDbSinkType;
import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.mirror.MirrorSinkType;
import dev.tealwake.runtime.topics.TableState;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.testkit.DuckDbFile;
import dev.tealwake.testkit.PlainSelect;
import dev.tealwake.testkit.Rows;
import dev.tealwake.testkit.TestFolders;
import dev.tealwake.testkit.TestKafka;
import dev.tealwake.testkit.TestPipeline;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.ucanaccess.complex.Attachment;
import net.ucanaccess.complex.ComplexBase;
import net.ucanaccess.complex.SingleValue;
import net.ucanaccess.complex.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that Access itself wrote reach each target with the published row counts, and the values UCanAccess reads. */
class AccessFilesTest {
    private static final Map<String, Map<String, String>> SETTINGS = Map.of(
            "charsetGBK.mdb", Map.of("charset", "GBK"),
            "V2000_with-password.mdb", Map.of("password", "password"),
            "db2007-enc.accdb", Map.of("password", "Test123"),
            "db2013-enc.accdb", Map.of("password", "1234"));

    /** UCanAccess lacks their encryption or their column types, so only their counts are compared. */
    private static final Set<String> BEYOND_UCANACCESS = Set.of(
            "db97-enc.mdb",
            "db2007-enc.accdb",
            "db2013-enc.accdb",
            "extDateTestV2019.accdb",
            "unsupportedFieldsTestV2007.accdb");

    /** Calculated columns, of which UCanAccess keeps only so many decimal places. */
    private static final Map<String, Integer> ROUNDED =
            Map.of("WeeklySalary", 4, "DecimalTest", 4, "BigNumTest", 4, "FloatTest", 7);

    /** Each constant is a sink that every file must reach. */
    enum Destination {
        DUCKDB {
            @Override
            TestPipeline pipeline(Path folder) {
                TestPipeline pipeline = new TestPipeline(folder, new AccessSourceType(), new DuckDbSinkType());
                pipeline.sinkSettings().put("path", "copy.duckdb");
                return pipeline;
            }

            @Override
            List<String> lines(TestPipeline pipeline, Path folder, String table, List<Column> columns)
                    throws SQLException {
                return DuckDbFile.lines(folder.resolve("copy.duckdb"), table, columns);
            }
        },
        MARIADB_MIRROR {
            @Override
            TestPipeline pipeline(Path folder) throws IOException {
                TestPipeline pipeline = new TestPipeline(folder, new AccessSourceType(), new MirrorSinkType());
                pipeline.sinkSettings()
                        .putAll(Map.of(
                                "url",
                                TestServer.get().url(pipeline.source()),
                                "user",
                                LocalServer.ADMIN,
                                "password",
                                TestServer.get().password()));
                return pipeline;
            }

            @Override
            List<String> lines(TestPipeline pipeline, Path folder, String table, List<Column> columns)
                    throws Exception {
                try (Connection mirror = TestServer.get().connect(pipeline.source())) {
                    return PlainSelect.lines(mirror, table, columns);
                }
            }
        };

        abstract TestPipeline pipeline(Path folder) throws Exception;

        /** These columns of the table's rows, in the form of {@link Rows#lines}. */
        abstract List<String> lines(TestPipeline pipeline, Path folder, String table, List<Column> columns)
                throws Exception;
    }

    @TempDir
    Path folder;

    private Destination destination;
    private TestPipeline pipeline;
    private final Map<String, List<Column>> published = new HashMap<>();

    static Stream<Arguments> files() throws IOException {
        Map<String, Map<String, Integer>> counts = new TreeMap<>();
        List<String> lines = Files.readAllLines(TestFolders.shared("data/access/expected.tsv"));
        for (String line : lines.subList(1, lines.size())) {
            List<String> cells = List.of(line.split("\t", -1));
            boolean linked = cells.get(2).equals("-");
            if (!linked && !cells.get(1).startsWith("MSys")) {
                counts.computeIfAbsent(cells.get(0), file -> new TreeMap<>())
                        .put(cells.get(1), Integer.valueOf(cells.get(2)));
            }
        }
        return counts.entrySet().stream().map(file -> Arguments.of(file.getKey(), file.getValue()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void arrivesWhole(String name, Map<String, Integer> counts) throws Exception {
        Path file = TestFolders.shared("data/access/" + name).toAbsolutePath();
        if (BEYOND_UCANACCESS.contains(name)) {
            for (Destination to : Destination.values()) {
                load(file, to, counts);
            }
            assertThatThrownBy(() -> {
                        try (Connection reference = openReference(file)) {
                            assertSameValues(reference, counts.keySet());
                        }
                    })
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("UCAExc");
            return;
        }
        try (Connection reference = openReference(file)) {
            for (Destination to : Destination.values()) {
                load(file, to, counts);
                assertSameValues(reference, counts.keySet());
            }
        }
    }

    private void load(Path file, Destination to, Map<String, Integer> counts) throws Exception {
        destination = to;
        pipeline = to.pipeline(folder);
        pipeline.sourceSettings()
                .putAll(SETTINGS.getOrDefault(file.getFileName().toString(), Map.of()));
        pipeline.sourceSettings().put("path", file.toString());
        assertThat(pipeline.once()).isEmpty();

        for (TableState table : pipeline.checkpoint().tables()) {
            published.put(
                    table.name(),
                    TestKafka.cluster()
                            .schemas()
                            .table(table.generation().schemaId())
                            .sourceColumns());
        }
        assertThat(published.keySet())
                .allMatch(table -> counts.keySet().stream()
                        .anyMatch(known -> table.equals(known) || table.startsWith(known + "_")));
        for (Map.Entry<String, Integer> table : counts.entrySet()) {
            assertThat(lines(table.getKey(), published.get(table.getKey())).size())
                    .as(table.getKey())
                    .isEqualTo(table.getValue());
        }
    }

    private Connection openReference(Path file) throws Exception {
        String name = file.getFileName().toString();
        Properties properties = new Properties();
        if (name.contains("1997")) {
            // Left to itself, it would use this machine's character set and not the file's.
            properties.put("charset", "windows-1252");
        }
        properties.putAll(SETTINGS.getOrDefault(name, Map.of()));
        properties.putAll(Map.of("immediatelyReleaseResources", "true", "skipIndexes", "true"));
        // It opens its file for writing.
        Path copy = Files.write(folder.resolve(name), Files.readAllBytes(file));
        return DriverManager.getConnection("jdbc:ucanaccess://" + copy, properties);
    }

    private void assertSameValues(Connection reference, Set<String> tables) throws Exception {
        for (String table : tables) {
            assertSameValues(reference, table);
        }
    }

    private void assertSameValues(Connection reference, String table) throws Exception {
        List<Column> columns = new ArrayList<>(published.get(table));
        for (Column column : published.get(table)) {
            if (ROUNDED.containsKey(column.name())) {
                columns.remove(column);
                assertSameOnceRounded(reference, table, column);
            }
        }
        List<List<Object>> rows = new ArrayList<>();
        Map<String, List<List<Object>>> children = new HashMap<>();
        try (Statement statement = reference.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM [" + table + "]")) {
            ResultSetMetaData shape = result.getMetaData();
            // UCanAccess runs a query for each of these answers.
            Set<Integer> compared = new HashSet<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                if (!shape.getColumnTypeName(i).equals("OTHER") && !ROUNDED.containsKey(shape.getColumnName(i))) {
                    compared.add(i);
                }
            }
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= shape.getColumnCount(); i++) {
                    if (result.getObject(i) instanceof ComplexBase[] values) {
                        for (ComplexBase value : values) {
                            children.computeIfAbsent(childName(table, value), child -> new ArrayList<>())
                                    .add(content(value));
                        }
                    } else if (compared.contains(i)) {
                        row.add(value(result, i, columns.get(row.size()).type()));
                    }
                }
                rows.add(row);
            }
        }
        assertThat(lines(table, columns)).as(table).isEqualTo(Rows.lines(rows));
        for (Map.Entry<String, List<List<Object>>> child : children.entrySet()) {
            List<Column> content = published.get(child.getKey()).stream()
                    .filter(column -> Set.of("Value", "FileData", "FileName").contains(column.name()))
                    .sorted(Comparator.comparing(Column::name))
                    .toList();
            assertThat(lines(child.getKey(), content)).as(child.getKey()).isEqualTo(Rows.lines(child.getValue()));
        }
    }

    private void assertSameOnceRounded(Connection reference, String table, Column column) throws Exception {
        assertThat(lines(table, List.of(column)))
                .as(column.name())
                .map(text -> new BigDecimal(text)
                        .setScale(ROUNDED.get(column.name()), RoundingMode.HALF_UP)
                        .toPlainString())
                .containsExactlyInAnyOrderElementsOf(
                        Rows.select(reference, "SELECT " + column.name() + " FROM " + table));
    }

    private List<String> lines(String table, List<Column> columns) throws Exception {
        return destination.lines(pipeline, folder, table, columns);
    }

    private String childName(String table, ComplexBase value) {
        return value instanceof Version
                ? published.keySet().stream()
                        .filter(name -> name.endsWith("_history"))
                        .findAny()
                        .orElseThrow()
                : table + "_" + value.getColumnName();
    }

    private static List<Object> content(ComplexBase value) {
        if (value instanceof Attachment file) {
            return Arrays.asList(file.getData(), file.getName());
        }
        return Collections.singletonList(
                value instanceof Version version ? version.getValue() : ((SingleValue) value).getValue());
    }

    /** The type only says how to read the value. */
    private static Object value(ResultSet result, int index, ColumnType type) throws SQLException {
        if (result.getObject(index) == null) {
            return null;
        }
        return switch (type.kind()) {
            case FLOAT -> result.getFloat(index);
            case DOUBLE -> result.getDouble(index);
            case DECIMAL -> result.getBigDecimal(index).setScale(type.scale(), RoundingMode.UNNECESSARY);
            // Its own LocalDateTime is in the Julian calendar before 1582, which Access never uses.
            case TIMESTAMP ->
                LocalDateTime.ofInstant(
                        result.getTimestamp(index, Calendar.getInstance(TimeZone.getTimeZone("UTC"), Locale.ROOT))
                                .toInstant(),
                        ZoneOffset.UTC);
            case UUID -> UUID.fromString(result.getString(index).replaceAll("[{}]", ""));
            case BLOB ->
                result.getObject(index) instanceof Blob blob
                        ? blob.getBytes(1, (int) blob.length())
                        : result.getBytes(index);
            default -> result.getObject(index);
        };
    }

    /** That the translations give UCanAccess's rows is shown in {@code access-sql}; here they meet the mirror's tables. */
    @Test
    void northwindsPlainSelectsBecomeViewsThatHideDeletedRows() throws Exception {
        pipeline = Destination.MARIADB_MIRROR.pipeline(folder);
        Path file = Files.write(
                folder.resolve("Northwind.accdb"),
                Files.readAllBytes(TestFolders.shared("data/access/Northwind.accdb")));
        pipeline.sourceSettings().put("path", file.toString());
        assertThat(pipeline.once()).isEmpty();
        try (Database access = DatabaseBuilder.open(file)) {
            Table lines = access.getTable("Order Details");
            lines.deleteRow(lines.getNextRow());
        }
        assertThat(pipeline.once()).isEmpty();

        try (Connection mirror = TestServer.get().connect(pipeline.source());
                Connection reference = DriverManager.getConnection(
                        "jdbc:ucanaccess://" + file + ";immediatelyReleaseResources=true")) {
            List<String> views = Rows.select(
                    mirror, "SELECT TABLE_NAME FROM information_schema.VIEWS WHERE TABLE_SCHEMA = DATABASE()");
            assertThat(views).hasSize(17);
            for (String view : views) {
                // UCanAccess cannot run Invoices, which has a row for each order line.
                String counterpart = view.equals("Invoices") ? "Order Details" : view;
                assertThat(Rows.select(mirror, "SELECT count(*) FROM `" + view + "`"))
                        .as(view)
                        .isEqualTo(Rows.select(reference, "SELECT count(*) FROM [" + counterpart + "]"));
            }
            assertThat(Rows.select(mirror, "SELECT count(*) FROM `Order Details` WHERE _sync_is_deleted"))
                    .containsExactly("1");
        }
    }

    @Test
    void needsTwoLinesOfSettingsAndAnOperatorToEmptyATable() throws Exception {
        Files.writeString(folder.resolve("tealwake.yaml"), """
                sources: {hire: {type: access, path: hire.mdb}}
                sinks: {copy: {type: duckdb, path: hire.duckdb}}
                """);
        writeItems(100);
        run(folder, 0, "run", "--once");
        writeItems(1);
        assertThat(run(folder, 1, "run", "--once")).contains("tealwake resync hire \"item\" --allow-deletes");
        assertThat(DuckDbFile.query(folder.resolve("hire.duckdb"), "SELECT count(*) FROM item"))
                .containsExactly("100");
        run(folder, 0, "resync", "hire", "item", "--allow-deletes");
        run(folder, 0, "run", "--once");
        assertThat(DuckDbFile.query(folder.resolve("hire.duckdb"), "FROM item")).containsExactly("0");
    }

    private void writeItems(int count) throws IOException {
        Files.deleteIfExists(folder.resolve("hire.mdb"));
        try (Database database = DatabaseBuilder.create(
                Database.FileFormat.V2003, folder.resolve("hire.mdb").toFile())) {
            Table table = new TableBuilder("item")
                    .addColumn(new ColumnBuilder("id", DataType.LONG))
                    .setPrimaryKey("id")
                    .toTable(database);
            table.addRows(
                    IntStream.range(0, count).mapToObj(id -> new Object[] {id}).toList());
        }
    }
}
