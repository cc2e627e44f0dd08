package dev.tealwake.mirror;

import dev.tealwake.schemas.Structure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Works out the indexes and foreign keys that a source's structure calls for. */
final class ObjectPlan {
    private final Dialect dialect;
    private final Structure structure;
    private final List<TableDesign> tables;

    private ObjectPlan(Dialect dialect, Structure structure, List<TableDesign> tables) {
        this.dialect = dialect;
        this.structure = structure;
        this.tables = tables;
    }

    /** Every object, in the order of creation. */
    static List<SchemaObject> of(Mirror mirror, Structure structure, List<TableDesign> tables) {
        ObjectPlan plan = new ObjectPlan(mirror.dialect(), structure, tables);
        List<SchemaObject> objects = new ArrayList<>();
        tables.forEach(table -> objects.addAll(plan.indexes(table)));
        structure
                .foreignKeys()
                .forEach(key -> plan.table(key.table()).ifPresent(child -> objects.add(plan.foreignKey(key, child))));
        objects.addAll(new TranslatedObjects(mirror, structure, tables).all());
        objects.sort(Comparator.comparing(object -> object.id().kind()));
        return objects;
    }

    /** Access keeps several indexes on the same columns, one for each relationship. One is enough. */
    private List<SchemaObject> indexes(TableDesign table) {
        List<Structure.Index> uniqueFirst = new ArrayList<>(table.details().indexes());
        uniqueFirst.sort(Comparator.comparing(index -> !isUnique(index)));
        Set<List<String>> covered = new HashSet<>(Set.of(table.schema().key()));
        return uniqueFirst.stream()
                .filter(index -> covered.add(index.columns()))
                .map(index -> index(table, index))
                .toList();
    }

    private SchemaObject index(TableDesign table, Structure.Index index) {
        String name = index.name().equalsIgnoreCase("PRIMARY") ? "source_primary_key" : Names.fitted(index.name());
        ObjectId id = new ObjectId(isUnique(index) ? ObjectKind.UNIQUE_INDEX : ObjectKind.INDEX, table.name(), name);
        Optional<String> obstacle = obstacle(table, index.columns());
        if (obstacle.isPresent()) {
            return SchemaObject.skipped(id, obstacle.get());
        }
        String rows = isUnique(index) ? uniqueRows(table, index.columns()).name() : "";
        return new SchemaObject(
                id, index.columns(), rows, (rows + " (" + dialect.quoteAll(index.columns()) + ")").strip(), null);
    }

    private Ddl.UniqueRows uniqueRows(TableDesign table, List<String> names) {
        List<StoredColumn> columns =
                names.stream().flatMap(name -> table.column(name).stream()).toList();
        if (!Recycler.canRename(table.schema(), columns)) {
            return Ddl.UniqueRows.LIVE;
        }
        boolean referenced = structure.foreignKeys().stream()
                .anyMatch(key -> key.parent().equals(table.details().name()) && Names.same(key.parentColumns(), names));
        return referenced ? Ddl.UniqueRows.REFERENCED : Ddl.UniqueRows.ALL;
    }

    private SchemaObject foreignKey(Structure.ForeignKey key, TableDesign child) {
        ObjectId id = new ObjectId(
                ObjectKind.FOREIGN_KEY, child.name(), Names.fitted("FK_" + child.name() + "_" + key.name()));
        TableDesign parent = table(key.parent()).orElse(null);
        if (parent == null) {
            return SchemaObject.skipped(id, "its parent " + key.parent() + " is not in the mirror");
        }
        if (!key.enforced()) {
            return SchemaObject.skipped(id, "the source does not enforce it");
        }
        boolean unique = Names.same(parent.schema().key(), key.parentColumns())
                || parent.details().indexes().stream()
                        .anyMatch(index -> isUnique(index) && Names.same(index.columns(), key.parentColumns()));
        return obstacle(child, key.columns())
                .or(() -> obstacle(parent, key.parentColumns()))
                .or(() -> unique ? Optional.empty() : Optional.of("its parent's columns have no unique index"))
                .map(obstacle -> SchemaObject.skipped(id, obstacle))
                .orElseGet(() -> new SchemaObject(id, key.columns(), parent.name(), references(key, parent), null));
    }

    /** The servers want the columns in the order of the parent's key. Nothing cascades: the source has done that. */
    private String references(Structure.ForeignKey key, TableDesign parent) {
        List<Integer> order = IntStream.range(0, key.columns().size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        i -> parent.schema().key().indexOf(key.parentColumns().get(i))))
                .toList();
        return "FOREIGN KEY ("
                + dialect.quoteAll(order.stream().map(key.columns()::get).toList()) + ") REFERENCES "
                + dialect.table(parent.name()) + " ("
                + dialect.quoteAll(order.stream().map(key.parentColumns()::get).toList()) + ")";
    }

    private static Optional<String> obstacle(TableDesign table, List<String> columns) {
        for (String name : columns) {
            Optional<StoredColumn> column = table.column(name);
            if (column.isEmpty()) {
                return Optional.of(name + " is not a column of the mirror's table");
            }
            if (column.get().type().size() == SqlType.UNLIMITED) {
                return Optional.of(name + " has no limit to its length, so it cannot be indexed");
            }
        }
        return Optional.empty();
    }

    private Optional<TableDesign> table(String sourceName) {
        return tables.stream()
                .filter(table -> table.details().name().equals(sourceName))
                .findAny();
    }

    private static boolean isUnique(Structure.Index index) {
        return index.unique() || index.primary();
    }
}
