package dev.tealwake.schemas;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Translates table schemas to Avro and back. What Avro cannot say travels in {@code tealwake.*} properties. */
public final class AvroSchemas {
    private static final String NAMESPACE = "dev.tealwake";
    private static final String NAME = "tealwake.name";
    private static final String TYPE = "tealwake.type";
    private static final String DECLARED_TYPE = "tealwake.declaredType";
    private static final String KEY = "tealwake.key";
    private static final String DECIMAL_MARK = "tealwake.decimalMark";

    private AvroSchemas() {}

    /** Depends on the key columns alone, so that keys stay the same when any other column changes. */
    public static String keySchema(TableSchema table) {
        return record(
                        "Key",
                        table.keyColumns().stream()
                                .map(column -> new Column(column.name(), column.type()))
                                .toList())
                .toString();
    }

    public static String valueSchema(TableSchema table) {
        Schema row = record("Row", table.columns());
        row.addProp(NAME, table.name());
        row.addProp(KEY, table.key());
        if (table.decimalMark() != null) {
            row.addProp(DECIMAL_MARK, table.decimalMark());
        }
        List<String> operations = Stream.of(Operation.values())
                .map(operation -> operation.name().toLowerCase(Locale.ROOT))
                .toList();
        List<Schema.Field> fields = List.of(
                new Schema.Field("op", Schema.createEnum("Operation", null, NAMESPACE, operations)),
                new Schema.Field(
                        "source_time", LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG))),
                new Schema.Field("row", row));
        return Schema.createRecord("Event", null, NAMESPACE, false, fields).toString();
    }

    public static TableSchema table(String valueSchema) {
        Schema row = new Schema.Parser().parse(valueSchema).getField("row").schema();
        List<Column> columns = new ArrayList<>();
        for (Schema.Field field : row.getFields()) {
            String declared = field.getProp(DECLARED_TYPE);
            columns.add(new Column(
                    field.getProp(NAME),
                    ColumnType.parse(field.getProp(TYPE)),
                    declared == null ? null : ColumnType.parse(declared)));
        }
        List<String> key =
                ((List<?>) row.getObjectProp(KEY)).stream().map(String::valueOf).toList();
        return new TableSchema(row.getProp(NAME), columns, key, row.getProp(DECIMAL_MARK));
    }

    private static Schema record(String name, List<Column> columns) {
        Schema uuid = LogicalTypes.uuid().addToSchema(Schema.createFixed("Uuid", null, NAMESPACE, 16));
        List<Schema.Field> fields = new ArrayList<>();
        for (Column column : columns) {
            Schema nullable = Schema.createUnion(Schema.create(Schema.Type.NULL), avroType(column.type(), uuid));
            Schema.Field field =
                    new Schema.Field(fieldName(column.name()), nullable, null, Schema.Field.NULL_DEFAULT_VALUE);
            field.addProp(NAME, column.name());
            field.addProp(TYPE, column.type().toString());
            if (column.declaredType() != null) {
                field.addProp(DECLARED_TYPE, column.declaredType().toString());
            }
            fields.add(field);
        }
        return Schema.createRecord(name, null, NAMESPACE, false, fields);
    }

    private static Schema avroType(ColumnType type, Schema uuid) {
        return switch (type.kind()) {
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case TINYINT, SMALLINT, INTEGER -> Schema.create(Schema.Type.INT);
            case BIGINT, INTERVAL -> Schema.create(Schema.Type.LONG);
            case UBIGINT -> LogicalTypes.decimal(20).addToSchema(Schema.create(Schema.Type.BYTES));
            case FLOAT -> Schema.create(Schema.Type.FLOAT);
            case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case DECIMAL ->
                LogicalTypes.decimal(type.precision(), type.scale()).addToSchema(Schema.create(Schema.Type.BYTES));
            case VARCHAR, DECIMAL_TEXT -> Schema.create(Schema.Type.STRING);
            case BLOB -> Schema.create(Schema.Type.BYTES);
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case TIMESTAMP -> LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case TIMESTAMPTZ -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case UUID -> uuid;
        };
    }

    /** Writes each character that Avro forbids as {@code _xHHHH}, and the underscore of a real "_x" too. */
    static String fieldName(String name) {
        StringBuilder encoded = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            boolean plain = c == '_'
                    ? !name.startsWith("_x", i)
                    : c < 128 && (Character.isLetter(c) || (i > 0 && Character.isDigit(c)));
            encoded.append(plain ? String.valueOf(c) : "_x" + HexFormat.of().toHexDigits(c));
        }
        return encoded.toString();
    }
}
