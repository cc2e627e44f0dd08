package dev.tealwake.access;

import static java.util.Objects.requireNonNull;

import com.healthmarketscience.jackcess.Database;
import com.healthmarketscience.jackcess.impl.RelationshipImpl;
import dev.tealwake.schemas.Structure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The foreign keys between published tables. */
final class Relationships {
    private static final String NAME = "szRelationship";
    private static final String TABLE = "szObject";
    private static final String COLUMN = "szColumn";
    private static final String PARENT = "szReferencedObject";
    private static final String PARENT_COLUMN = "szReferencedColumn";
    private static final String POSITION = "icolumn";
    private static final String FLAGS = "grbit";

    private Relationships() {}

    /** Reads the system table, with its row for each pair of columns, since Jackcess's own list opens linked tables. */
    static List<Structure.ForeignKey> read(Database database, Collection<AccessTable> tables) throws IOException {
        Map<String, List<Map<String, Object>>> pairsByName = new TreeMap<>();
        CheckedRows.read(
                database.getSystemTable("MSysRelationships"),
                Set.of(NAME, TABLE, COLUMN, PARENT, PARENT_COLUMN, POSITION, FLAGS),
                pair -> pairsByName
                        .computeIfAbsent(text(pair, NAME), name -> new ArrayList<>())
                        .add(pair));
        Map<String, AccessTable> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        tables.forEach(table -> byName.put(table.name(), table));

        List<Structure.ForeignKey> keys = new ArrayList<>();
        pairsByName.forEach((name, pairs) -> {
            pairs.sort(Comparator.comparingInt(pair -> number(pair, POSITION)));
            AccessTable table = byName.get(text(pairs.get(0), TABLE));
            AccessTable parent = byName.get(text(pairs.get(0), PARENT));
            if (table != null && parent != null) {
                List<String> columns = columns(table, pairs, COLUMN);
                List<String> parentColumns = columns(parent, pairs, PARENT_COLUMN);
                boolean enforced = (number(pairs.get(0), FLAGS) & RelationshipImpl.NO_REFERENTIAL_INTEGRITY_FLAG) == 0;
                if (columns.size() == pairs.size() && parentColumns.size() == pairs.size()) {
                    keys.add(new Structure.ForeignKey(
                            name, table.name(), columns, parent.name(), parentColumns, enforced));
                }
            }
        });
        return keys;
    }

    static Structure.ForeignKey toParent(ChildTable child) {
        return new Structure.ForeignKey(
                child.name() + "_parent",
                child.name(),
                child.links().stream().map(Field::name).toList(),
                child.parent().getName(),
                child.links().stream().map(field -> field.column().getName()).toList(),
                true);
    }

    /** Those that the table publishes, in its own spelling. A relationship can also start at a multi-value column. */
    private static List<String> columns(AccessTable table, List<Map<String, Object>> pairs, String side) {
        return pairs.stream()
                .flatMap(pair -> table.fields().stream().map(Field::name).filter(text(pair, side)::equalsIgnoreCase))
                .toList();
    }

    private static String text(Map<String, Object> pair, String column) {
        return Objects.toString(pair.get(column), "");
    }

    private static int number(Map<String, Object> pair, String column) {
        return ((Number) requireNonNull(pair.get(column))).intValue();
    }
}
