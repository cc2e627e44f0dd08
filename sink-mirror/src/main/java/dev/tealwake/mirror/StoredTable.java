package dev.tealwake.mirror;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table as the server has it. Names of columns match in any letter case, as they do there. */
record StoredTable(String name, List<StoredColumn> columns, List<Index> indexes) {
    /** @param liveOnly whether it leaves out soft-deleted rows */
    record Index(String name, List<String> columns, boolean unique, boolean primary, boolean liveOnly) {}

    /** Null if there is no table or view of the name. */
    static @Nullable StoredTable read(Session session, String name) {
        Dialect dialect = session.dialect();
        List<StoredColumn> columns = session.query(dialect.catalog().listColumns(name)).stream()
                .map(row -> new StoredColumn(
                        row.text(0),
                        dialect.type(row.text(1)),
                        row.optionalText(2),
                        row.flag(3),
                        row.flag(4),
                        row.flag(5)))
                .toList();
        if (columns.isEmpty()) {
            return null;
        }
        List<Index> indexes = byName(session.query(dialect.catalog().listIndexes(name))).stream()
                .map(rows -> new Index(
                        rows.get(0).text(0),
                        rows.stream()
                                .map(row -> row.text(1))
                                .filter(column -> !column.equals(SyncColumns.LIVE))
                                .toList(),
                        rows.get(0).flag(2),
                        rows.get(0).flag(3),
                        rows.stream().anyMatch(row -> row.flag(4))))
                .toList();
        return new StoredTable(name, columns, indexes);
    }

    /** Groups a catalog's rows, one for each column of an index or key, by the name in their first field. */
    static Collection<List<Result>> byName(List<Result> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(row -> row.text(0), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    Optional<StoredColumn> column(String wanted) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(wanted))
                .findAny();
    }

    Optional<Index> primaryKey() {
        return indexes.stream().filter(Index::primary).findAny();
    }

    boolean isMirror() {
        return SyncColumns.ALL.stream().allMatch(column -> column(column).isPresent());
    }

    /** Whether its rows can be told apart by this key. */
    boolean isKeyedBy(List<String> key) {
        return key.stream().allMatch(column -> column(column).isPresent())
                && primaryKey().map(index -> Names.same(index.columns(), key)).orElse(true);
    }
}
