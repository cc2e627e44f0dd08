package dev.tealwake.schemas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;

/** What Tealwake writes by hand, read by Avro's own decoder. */
class WireFormatTest {
    private static final Map<ColumnType, Object> SAMPLES = new LinkedHashMap<>();

    static {
        SAMPLES.put(ColumnType.of(Kind.BOOLEAN), true);
        SAMPLES.put(ColumnType.of(Kind.TINYINT), -128L);
        SAMPLES.put(ColumnType.of(Kind.SMALLINT), 32767L);
        SAMPLES.put(ColumnType.of(Kind.INTEGER), (long) Integer.MIN_VALUE);
        SAMPLES.put(ColumnType.of(Kind.BIGINT), Long.MIN_VALUE);
        SAMPLES.put(ColumnType.of(Kind.UBIGINT), new BigInteger("18446744073709551615"));
        SAMPLES.put(ColumnType.of(Kind.FLOAT), 0.1f);
        SAMPLES.put(ColumnType.of(Kind.DOUBLE), -0.1);
        SAMPLES.put(ColumnType.decimal(38, 2), new BigDecimal("-123456789012345678901234567890.12"));
        SAMPLES.put(ColumnType.decimal(65, 0), "9".repeat(65));
        SAMPLES.put(ColumnType.of(Kind.VARCHAR), "größe 🚚".repeat(100));
        SAMPLES.put(ColumnType.of(Kind.BLOB), new byte[] {0, -1});
        SAMPLES.put(ColumnType.of(Kind.DATE), LocalDate.of(1000, 1, 1));
        SAMPLES.put(ColumnType.of(Kind.TIMESTAMP), LocalDateTime.parse("1969-12-31T23:59:59.999999"));
        SAMPLES.put(ColumnType.of(Kind.TIMESTAMPTZ), Instant.parse("9999-12-31T23:59:59.000001Z"));
        SAMPLES.put(ColumnType.of(Kind.INTERVAL), Duration.parse("-PT838H0.000001S"));
        SAMPLES.put(ColumnType.of(Kind.UUID), new UUID(-1, 2));
    }

    private static GenericRecord decode(String schema, byte[] framed) throws IOException {
        BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(framed, 5, framed.length - 5, null);
        GenericRecord record =
                new GenericDatumReader<GenericRecord>(new Schema.Parser().parse(schema)).read(null, decoder);
        assertThat(decoder.isEnd()).isTrue();
        return record;
    }

    @Test
    void anySchemaAndRowSurvive() throws IOException {
        Random random = new Random(1);
        List<ColumnType> types = List.copyOf(SAMPLES.keySet());
        for (int round = 0; round < 200; round++) {
            List<Column> columns = new ArrayList<>();
            List<Object> values = new ArrayList<>();
            Row row = new Row();
            for (int i = random.nextInt(40); i >= 0; i--) {
                ColumnType type = types.get(random.nextInt(types.size()));
                columns.add(new Column(i + " _x-é", type, random.nextBoolean() ? null : ColumnType.decimal(18, 6)));
                values.add(random.nextInt(4) == 0 ? null : SAMPLES.get(type));
                Values.add(row, type, values.getLast());
            }
            List<String> key = random.ints(2, 0, columns.size())
                    .distinct()
                    .mapToObj(i -> columns.get(i).name())
                    .toList();
            TableSchema table = new TableSchema("a.b c", columns, key, random.nextBoolean() ? "," : null);
            EventEncoder encoder = new EventEncoder(table, 1, 258);
            long time = random.nextLong() >> random.nextInt(64);
            byte[] value = encoder.value(Operation.UPDATE, time, row);

            assertThat(AvroSchemas.table(AvroSchemas.valueSchema(table))).isEqualTo(table);
            assertThat(value).startsWith(0, 0, 0, 1, 2);
            assertThat(Values.read(Events.row(new RowReader(), value, 0), columns)
                            .toArray())
                    .isEqualTo(values.toArray());
            GenericRecord event = decode(AvroSchemas.valueSchema(table), value);
            assertThat(event.get("op")).hasToString("update");
            assertThat(event.get("source_time")).isEqualTo(time);

            GenericRecord keyRecord = decode(AvroSchemas.keySchema(table), encoder.key(row));
            GenericRecord deleted =
                    (GenericRecord) decode(AvroSchemas.valueSchema(table), encoder.deletion(encoder.key(row), time))
                            .get("row");
            for (Schema.Field field : deleted.getSchema().getFields()) {
                Object expected =
                        keyRecord.hasField(field.name()) ? ((GenericRecord) event.get("row")).get(field.name()) : null;
                assertThat(deleted.get(field.name())).isEqualTo(expected);
            }
        }
    }

    @Test
    void namesThatAvroForbidsDoNotCollide() {
        assertThat(Stream.of("unit price", "unit-price", "unit_price", "unit_x0020price", "1st", "数")
                        .map(AvroSchemas::fieldName))
                .containsExactly(
                        "unit_x0020price",
                        "unit_x002dprice",
                        "unit_price",
                        "unit_x005fx0020price",
                        "_x0031st",
                        "_x6570");
    }

    @Test
    void typesAreReadInAnyCaseAndNothingElseIs() {
        assertThat(ColumnType.parse(" numeric ( 18 , 6 )")).isEqualTo(ColumnType.decimal(18, 6));
        assertThat(ColumnType.parse("varchar(20)")).isEqualTo(ColumnType.of(Kind.VARCHAR));
        assertThatThrownBy(() -> ColumnType.parse("INT); DROP TABLE t")).hasMessageContaining("is not a type");
        assertThatThrownBy(() -> ColumnType.parse("DECIMAL")).hasMessageContaining("DECIMAL(18,6)");
    }

    @Test
    void aDecimalIsTheShortestTwosComplementOfItsDigits() {
        Random random = new Random(2);
        for (int round = 0; round < 10_000; round++) {
            BigInteger digits = BigInteger.valueOf(random.nextBoolean() ? 1 : -1)
                    .shiftLeft(random.nextInt(70))
                    .add(BigInteger.valueOf(random.nextInt(3) - 1));
            int scale = random.nextInt(20);
            Row actual = new Row();
            actual.addDecimal(new BigDecimal(digits, scale).stripTrailingZeros(), ColumnType.decimal(38, scale));
            Row expected = new Row();
            expected.addBytes(digits.toByteArray());
            assertThat(actual.sameValue(0, expected))
                    .as("%s, scale %d", digits, scale)
                    .isTrue();
        }
    }
}
