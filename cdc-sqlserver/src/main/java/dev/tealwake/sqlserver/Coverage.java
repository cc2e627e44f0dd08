package dev.tealwake.sqlserver;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tealwake.runtime.topics.LogPosition;
import io.debezium.connector.sqlserver.Lsn;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What CDC covers of the selected tables, at one moment.
 *
 * @param starts for each table with an instance, the first LSN that its change table still has
 */
record Coverage(Map<String, Captured> tables, Map<String, LogPosition> starts) {
    private static final String QUERY = """
  SELECT t.source_object_id, t.object_id, t.capture_instance, CONVERT(varchar(23), t.create_date, 126), t.start_lsn,
    c.column_id, c.column_name
  FROM cdc.change_tables t JOIN cdc.captured_columns c ON c.object_id = t.object_id
  WHERE t.start_lsn IS NOT NULL ORDER BY t.create_date, t.object_id""";
    private static final String FILTERED = """
  SELECT p.target_object_id FROM sys.security_predicates p JOIN sys.security_policies s ON s.object_id = p.object_id
  WHERE s.is_enabled = 1 AND p.predicate_type = 0""";

    private record Found(int table, Captured.Instance instance, LogPosition start) {}

    /** A column that was dropped and added again has its old name, and another id. */
    private record ColumnId(int id, String name) {}

    /** Of two instances that have all the columns, the older is used. */
    static Coverage read(Session session, Collection<Table> selected) {
        Map<Found, Set<ColumnId>> instances = new LinkedHashMap<>();
        session.list(
                        QUERY,
                        row -> Map.entry(
                                new Found(
                                        row.getInt(1),
                                        new Captured.Instance(row.getInt(2), row.getString(3), row.getString(4)),
                                        Lsns.position(Lsn.valueOf(row.getBytes(5)))),
                                new ColumnId(row.getInt(6), row.getString(7))))
                .forEach(column -> instances
                        .computeIfAbsent(column.getKey(), found -> new HashSet<>())
                        .add(column.getValue()));
        Map<Integer, List<Found>> byTable = instances.keySet().stream().collect(Collectors.groupingBy(Found::table));
        Set<Integer> filtered = Set.copyOf(session.list(FILTERED, row -> row.getInt(1)));
        Coverage coverage = new Coverage(new TreeMap<>(), new HashMap<>());
        for (Table table : selected) {
            List<ColumnId> columns = table.included().stream()
                    .map(column -> new ColumnId(column.id(), column.name()))
                    .toList();
            Optional<Found> usable = byTable.getOrDefault(table.id(), List.of()).stream()
                    .filter(found -> requireNonNull(instances.get(found)).containsAll(columns))
                    .findFirst();
            Captured.Instance instance = usable.map(Found::instance).orElse(null);
            coverage.tables().put(table.name(), new Captured(table, instance, filtered.contains(table.id())));
            usable.ifPresent(found -> coverage.starts().put(table.name(), found.start()));
        }
        return coverage;
    }

    static Coverage none(Collection<Table> selected) {
        Map<String, Captured> tables = new TreeMap<>();
        selected.forEach(table -> tables.put(table.name(), new Captured(table, null, false)));
        return new Coverage(tables, new HashMap<>());
    }

    Captured of(String table) {
        return requireNonNull(tables.get(table));
    }

    List<Obstacle> obstacles() {
        return tables.values().stream()
                .flatMap(table -> table.obstacle().stream())
                .toList();
    }

    /** The tables that are not in both as the same. */
    Stream<String> differences(Coverage other) {
        return Stream.concat(tables.keySet().stream(), other.tables.keySet().stream())
                .filter(name -> !Objects.equals(tables.get(name), other.tables.get(name)));
    }

    /** Saved with a position, to show what was altered while nothing was reading. */
    String fingerprint() {
        return Long.toHexString(Hashing.xxh3_64().hashCharsToLong(tables.toString()));
    }
}
