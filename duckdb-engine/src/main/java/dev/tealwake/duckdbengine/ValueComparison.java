package dev.tealwake.duckdbengine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tealwake.runtime.sink.Comparison;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.Operation;
import dev.tealwake.schemas.TableSchema;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the source's rows, converted as a load would convert them, and joins them to the target's. */
public final class ValueComparison implements Comparison {
    private static final String EXPECTED = "temp.expected";

    private final StoredTables target;
    private final DuckDb db;
    private final @Nullable String decimalMark;
    private @Nullable Layout layout;
    private long setAside;

    /** Closes the target when it is closed. */
    public ValueComparison(StoredTables target, @Nullable String decimalMark) {
        this.target = target;
        this.decimalMark = decimalMark;
        db = target.db();
    }

    @Override
    public void expect(TableSchema table, EventBatch rows) {
        boolean first = layout == null || !layout.table().equals(table.name());
        Layout current = first ? Layout.of(table, target.types(table), decimalMark) : requireNonNull(layout);
        layout = current;
        try (ArrowRows arrow = new ArrowRows(current, rows)) {
            db.stage(arrow);
        }
        String storable =
                "SELECT " + current.values() + " FROM (FROM temp.staged WHERE " + current.fault() + " IS NULL)";
        db.execute((first ? "CREATE OR REPLACE TEMP TABLE expected AS " : "INSERT INTO " + EXPECTED + " ") + storable);
        setAside = (first ? 0 : setAside) + db.count("temp.staged WHERE " + current.fault() + " IS NOT NULL");
    }

    @Override
    public Difference finish(TableSchema table, Consumer<Mismatch> mismatches) {
        Layout current = requireNonNull(layout);
        layout = null;
        String stored = target.rows(table).orElse("(FROM " + EXPECTED + " LIMIT 0)");
        Join join = new Join(current, stored, db.describe(stored));
        Map<Operation, Long> counts = new EnumMap<>(Operation.class);
        db.forEach(join.missingOrChanged() + " UNION ALL " + join.surplus(), row -> {
            Operation remedy = Operation.valueOf(row.get(0));
            List<String> columns = IntStream.range(0, row.get(2).length())
                    .filter(column -> row.get(2).charAt(column) == '1')
                    .mapToObj(column -> table.columns().get(column).name())
                    .toList();
            counts.merge(remedy, 1L, Long::sum);
            mismatches.accept(new Mismatch(remedy, row.get(1), columns, row.get(3)));
        });
        return new Difference(
                counts.getOrDefault(Operation.INSERT, 0L),
                counts.getOrDefault(Operation.UPDATE, 0L),
                counts.getOrDefault(Operation.DELETE, 0L),
                setAside);
    }

    @Override
    public void close() {
        target.close();
    }

    /** Queries that give a remedy, the key, a digit for each column that is 1 if it differs, and a digest. */
    private static final class Join {
        private final Layout layout;
        private final String stored;
        private final Map<String, String> storedTypes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

        Join(Layout layout, String stored, Map<String, String> types) {
            this.layout = layout;
            this.stored = stored;
            storedTypes.putAll(types);
        }

        String missingOrChanged() {
            String digest = "md5(CAST(row(" + columns(column -> "new." + column.name(), ", ") + ") AS VARCHAR))";
            String flags = "concat(" + columns(column -> "if(" + same(column) + ", '0', '1')", ", ") + ")";
            return "SELECT 'INSERT', " + keyText("new") + ", '', " + digest + " FROM " + EXPECTED + " new ANTI JOIN "
                    + stored + " old ON " + sameKey()
                    + " UNION ALL SELECT 'UPDATE', " + keyText("new") + ", " + flags + ", " + digest + " FROM "
                    + EXPECTED + " new JOIN " + stored + " old ON " + sameKey()
                    + " WHERE NOT (" + columns(this::same, " AND ") + ")";
        }

        /** Rows of keys that the source lacks, and each further copy of a key that it has. */
        String surplus() {
            String select = "SELECT 'DELETE', " + keyText("old") + ", '', '' FROM ";
            String unknown = select + stored + " old ANTI JOIN " + EXPECTED + " new ON " + sameKey();
            String keys = layout.keys(Mapping::name, ", ");
            return !hasKey()
                    ? unknown
                    : unknown + " UNION ALL " + select + "(SELECT " + keys + ", unnest(range(count(*) - 1)) FROM "
                            + stored + " GROUP BY " + keys + " HAVING count(*) > 1) old SEMI JOIN " + EXPECTED
                            + " new ON " + sameKey();
        }

        private boolean hasKey() {
            return layout.mappings().stream()
                    .allMatch(column -> !column.inKey()
                            || storedTypes.containsKey(column.column().name()));
        }

        private String sameKey() {
            return !hasKey()
                    ? "false"
                    : layout.keys(
                            key -> isComparable(key)
                                    ? "old." + key.name() + " = new." + key.name()
                                    : "CAST(old." + key.name() + " AS VARCHAR) = CAST(new." + key.name()
                                            + " AS VARCHAR)",
                            " AND ");
        }

        private String keyText(String side) {
            return side.equals("old") && !hasKey()
                    ? "''"
                    : "concat_ws(', ', " + layout.keys(key -> "CAST(" + side + "." + key.name() + " AS VARCHAR)", ", ")
                            + ")";
        }

        /** A column that the target lacks, or has with another type, changes every row. */
        private String same(Mapping column) {
            return isComparable(column)
                    ? "old." + column.name() + " IS NOT DISTINCT FROM new." + column.name()
                    : "false";
        }

        private boolean isComparable(Mapping column) {
            return column.type().equals(storedTypes.get(column.column().name()));
        }

        private String columns(Function<Mapping, String> each, String separator) {
            return layout.mappings().stream().map(each).collect(joining(separator));
        }
    }
}
