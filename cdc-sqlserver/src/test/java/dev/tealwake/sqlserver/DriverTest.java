package dev.tealwake.sqlserver;

import static dev.tealwake.sqlserver.TdsResponder.COLLATION;
import static dev.tealwake.sqlserver.TdsResponder.chunked;
import static dev.tealwake.sqlserver.TdsResponder.little;
import static dev.tealwake.sqlserver.TdsResponder.sized;
import static dev.tealwake.sqlserver.TdsResponder.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.runtime.settings.NamePatterns;
import dev.tealwake.runtime.source.Selection;
import dev.tealwake.runtime.source.TableSettings;
import dev.tealwake.runtime.topics.LogPosition;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.ColumnType;
import dev.tealwake.schemas.Kind;
import io.debezium.config.CommonConnectorConfig.BinaryHandlingMode;
import io.debezium.connector.sqlserver.SqlServerDatabaseSchema;
import io.debezium.connector.sqlserver.SqlServerValueConverters;
import io.debezium.jdbc.JdbcValueConverters.DecimalMode;
import io.debezium.jdbc.TemporalPrecisionMode;
import java.io.IOException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real driver and Debezium, given values as a server sends them. */
class DriverTest {
    private static final SqlServerValueConverters DEBEZIUM =
            new SqlServerValueConverters(DecimalMode.PRECISE, TemporalPrecisionMode.ADAPTIVE, BinaryHandlingMode.BYTES);
    private static final String INT = "2604";
    private static final String MAX_TEXT = "e7ffff" + COLLATION;
    private static final String NO_TEXT = "ff".repeat(8);
    private static final String ONE = sized(1, little(1, 4));

    private final TimeZone zone = TimeZone.getDefault();
    private final TdsResponder server = new TdsResponder();
    private final Session session = new Session(server.login());
    private final Map<String, TableSettings> tableSettings = new HashMap<>();

    DriverTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        TimeZone.setDefault(zone);
        session.close();
        server.close();
    }

    static Stream<Arguments> values() {
        return Stream.of(
                Arguments.of("bit", 0, 0, "6801", "0101", "true"),
                Arguments.of("tinyint", 3, 0, "2601", "01ff", "255"),
                Arguments.of("smallint", 5, 0, "2602", "020080", "-32768"),
                Arguments.of("int", 10, 0, INT, sized(1, little(Integer.MIN_VALUE, 4)), "-2147483648"),
                Arguments.of("bigint", 19, 0, "2608", sized(1, little(Long.MAX_VALUE, 8)), "9223372036854775807"),
                Arguments.of("real", 24, 0, "6d04", sized(1, little(Float.floatToIntBits(0.1f), 4)), "0.1"),
                Arguments.of("float", 53, 0, "6d08", sized(1, little(Double.doubleToLongBits(1e-300), 8)), "1.0E-300"),
                Arguments.of(
                        "decimal",
                        38,
                        6,
                        "6a112606",
                        sized(1, "00" + "ffffffff3f228a097ac4865aa84c3b4b"),
                        "-" + "9".repeat(32) + ".999999"),
                Arguments.of("money", 19, 4, "6e08", sized(1, "ffffff7fffffffff"), "922337203685477.5807"),
                Arguments.of("smallmoney", 10, 4, "6e04", sized(1, little(63_230, 4)), "6.3230"),
                Arguments.of("char", 0, 0, "af0300" + COLLATION, sized(2, "e98020"), "é€ "),
                Arguments.of("nvarchar", 0, 0, MAX_TEXT, chunked(text("𝄞 ü")), "𝄞 ü"),
                Arguments.of(
                        "ntext",
                        0,
                        0,
                        "63ffffff7f" + COLLATION + "010100" + text("t"),
                        sized(1, "00".repeat(16)) + "00".repeat(8) + sized(4, text("memo")),
                        "memo"),
                Arguments.of("xml", 0, 0, "f100", chunked(text("<a/>")), "<a/>"),
                Arguments.of("varbinary", 0, 0, "a5ffff", chunked("00ff"), "0x00ff"),
                Arguments.of("timestamp", 0, 0, "ad0800", sized(2, "00000000000007d1"), "0x00000000000007d1"),
                Arguments.of(
                        "hierarchyid",
                        0,
                        0,
                        "f07c03" + "00" + "03" + text("sys") + "0b" + text("hierarchyid") + "0000",
                        chunked("58"),
                        "0x58"),
                Arguments.of(
                        "uniqueidentifier",
                        0,
                        0,
                        "2410",
                        sized(1, "33221100554477668899aabbccddeeff"),
                        "00112233-4455-6677-8899-aabbccddeeff"),
                Arguments.of("date", 10, 0, "28", sized(1, "000000"), "0001-01-01"),
                Arguments.of(
                        "smalldatetime",
                        16,
                        0,
                        "6f04",
                        sized(1, little(65_535, 2) + little(1439, 2)),
                        "2079-06-06T23:59"),
                Arguments.of(
                        "datetime",
                        23,
                        3,
                        "6f08",
                        sized(1, little(-53_690, 4) + little(2, 4)),
                        "1753-01-01T00:00:00.007"),
                Arguments.of(
                        "datetime2",
                        27,
                        7,
                        "2a07",
                        sized(1, dateTime("1582-10-10T23:59:59.9999999")),
                        "1582-10-10T23:59:59.999999"),
                Arguments.of(
                        "datetimeoffset",
                        34,
                        7,
                        "2b07",
                        sized(1, dateTime("2018-07-13T01:23:45.456") + little(660, 2)),
                        "2018-07-13T01:23:45.456Z"),
                Arguments.of(
                        "datetimeoffset",
                        34,
                        7,
                        "2b07",
                        sized(1, dateTime("0001-01-01T00:00") + little(0, 2)),
                        "0001-01-01T00:00:00Z"),
                Arguments.of("time", 16, 7, "2907", sized(1, little(863_999_999_999L, 5)), "PT23H59M59.999999S"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void readsEachTypeAlikeFromATableAndItsChanges(
            String type, int precision, int scale, String wireType, String wireValue, String expected) {
        assertThat(read(column(type, precision, scale), wireType, wireValue)).isEqualTo(expected);
    }

    @Test
    void keepsTheSeventhDigitAndTheOffsetAsTextIfAsked() {
        tableSettings.put(
                "t",
                new TableSettings(
                        null, List.of(), Map.of("value", ColumnType.of(Kind.VARCHAR)), null, List.of(), false));
        assertThat(read(
                        column("datetimeoffset", 34, 7),
                        "2b07",
                        sized(1, dateTime("2018-07-13T01:23:45.1234567") + little(660, 2))))
                .isEqualTo("2018-07-13 12:23:45.1234567 +11:00");
        assertThat(read(column("time", 16, 7), "2907", sized(1, little(1, 5)))).isEqualTo("00:00:00.0000001");
    }

    @Test
    void keepsKeysApartThatDifferInTheSeventhDigit() {
        NativeColumn moment = new NativeColumn(1, "id", "datetime2", 8, 27, 7, false, false, false, false, false);
        assertThat(codec(moment, column("datetime2", 27, 7)).describe().columns())
                .extracting(Column::kind)
                .containsExactly(Kind.VARCHAR, Kind.TIMESTAMP);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0202-01-01T00:00", "9999-12-31T23:59"})
    void keepsDatesThatDebeziumTurnsIntoNull(String date) {
        assertThat(read(column("datetime2", 27, 7), "2a07", sized(1, dateTime(date))))
                .isEqualTo(date);
        assertThat(asDebeziumHasIt("datetime2", Types.TIMESTAMP, 7, null)).isNull();
    }

    @Test
    void keepsATimeThatDebeziumMovesOutOfTheSkippedHour() {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/London"));
        assertThat(read(column("datetime2", 27, 7), "2a07", sized(1, dateTime("2026-03-29T01:30"))))
                .isEqualTo("2026-03-29T01:30");
        assertThat(Instant.EPOCH.plusNanos((Long) asDebeziumHasIt("datetime2", Types.TIMESTAMP, 7, null)))
                .isEqualTo("2026-03-29T02:30:00Z");
    }

    @Test
    void keepsANullThatDebeziumTurnsIntoTheDefault() {
        assertThat(read(column("int", 10, 0), INT, "00")).isEqualTo("NULL");
        assertThat(asDebeziumHasIt("int", Types.INTEGER, 0, 0)).isEqualTo(0);
    }

    @Test
    void needsNoLargeValueThatAnOldRowLacks() {
        NativeColumn large = new NativeColumn(2, "value", "nvarchar", -1, 0, 0, false, false, false, false, false);
        RowCodec keyed = codec(key(), large);
        assertThat(changes(keyed, MAX_TEXT, List.of(change(3, NO_TEXT), change(4, chunked(text("kept"))))))
                .containsExactly("t: 1|NULL > 1|kept");
        Table keyless =
                new Table(1, "t", "dbo", "t", false, false, "", keyed.table().columns(), List.of());
        assertThat(new Captured(keyless, new Captured.Instance(2, "i", ""), false).obstacle())
                .get()
                .asString()
                .contains("t.value is a large value");

        server.answerWith(List.of(INT, MAX_TEXT), List.of(List.of(ONE, NO_TEXT)));
        int reported = session.one("SELECT", row -> row.getMetaData().getColumnType(2));
        assertThat(SqlServerDatabaseSchema.isMaxColumnJdbcType(reported))
                .as("Debezium marks it as unavailable")
                .isFalse();
        assertThat(asDebeziumHasIt("nvarchar", reported, 0, null)).isNull();
    }

    @ParameterizedTest
    @CsvSource({"18456,`password`", "4060,databaseName"})
    void explainsARefusedLogin(int error, String remedy) {
        server.loginError = error;
        assertThatThrownBy(() -> new Session(server.login()))
                .hasMessageContainingAll("/Hire: Refused. ", remedy)
                .hasMessageNotContaining("secret");
    }

    /** Reads one value from a scan and from an insert, which must agree. */
    private String read(NativeColumn column, String wireType, String wireValue) {
        RowCodec codec = codec(key(), column);
        List<String> inserted = changes(codec, wireType, List.of(change(2, wireValue)));
        server.answerWith(List.of(INT, wireType), List.of(List.of(ONE, wireValue)));
        List<String> scanned = new ArrayList<>();
        try (Reading reading = Reading.copied(new TableScan(session, Isolation.ROW), codec)) {
            reading.replay(row -> scanned.add(OnFakeDatabase.line(codec.describe(), row)));
        }
        assertThat(inserted).containsExactly("t: - > " + scanned.get(0));
        return scanned.get(0).substring("1|".length());
    }

    private List<String> changes(RowCodec codec, String wireType, List<List<String>> rows) {
        server.answerWith(List.of("ad0a00", "ad0a00", INT, "a58000", INT, wireType, "2b07"), rows);
        Heard heard = new Heard(name -> codec.describe());
        assertThat(new ChangeTables(session, "Hire")
                        .read(
                                codec,
                                new Captured.Instance(2, "i", ""),
                                new LogPosition(1, 1, ""),
                                new LogPosition(1, 9, ""),
                                heard))
                .isTrue();
        return heard.lines;
    }

    private static List<String> change(int operation, String wireValue) {
        String lsn = sized(2, "00000001000000000005");
        return List.of(
                lsn,
                lsn,
                sized(1, little(operation, 4)),
                sized(2, "01"),
                ONE,
                wireValue,
                sized(1, dateTime("2026-01-01T00:00") + "0000"));
    }

    /** The second column of the responder's row, through Debezium's converter and out of a Connect record. */
    private Object asDebeziumHasIt(String type, int jdbcType, int scale, Object defaultValue) {
        var column = io.debezium.relational.Column.editor()
                .name("value")
                .type(type)
                .jdbcType(jdbcType)
                .scale(scale)
                .optional(true)
                .create();
        SchemaBuilder field = DEBEZIUM.schemaBuilder(column).optional();
        Schema schema = SchemaBuilder.struct()
                .field("value", (defaultValue == null ? field : field.defaultValue(defaultValue)).build())
                .build();
        Object value = session.one("SELECT", row -> row.getObject(2));
        return new Struct(schema)
                .put("value", DEBEZIUM.converter(column, schema.field("value")).convert(value))
                .get("value");
    }

    private RowCodec codec(NativeColumn key, NativeColumn value) {
        NamePatterns none = new NamePatterns(List.of());
        return new RowCodec(
                new Table(
                        1,
                        "t",
                        "dbo",
                        "t",
                        false,
                        false,
                        "",
                        List.of(key, value),
                        List.of(new Table.Index("PK", List.of("id"), true, true, true))),
                new Selection(none, none, none, tableSettings, null));
    }

    private static NativeColumn key() {
        return new NativeColumn(1, "id", "int", 4, 10, 0, false, false, false, false, false);
    }

    private static NativeColumn column(String type, int precision, int scale) {
        return new NativeColumn(2, "value", type, 8, precision, scale, true, false, false, false, false);
    }

    /** Hundreds of nanoseconds since midnight, then days since the year 1. */
    private static String dateTime(String text) {
        LocalDateTime time = LocalDateTime.parse(text);
        return little(time.toLocalTime().toNanoOfDay() / 100, 5)
                + little(ChronoUnit.DAYS.between(LocalDate.of(1, 1, 1), time.toLocalDate()), 3);
    }
}
