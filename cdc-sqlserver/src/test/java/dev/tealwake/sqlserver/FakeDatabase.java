package dev.tealwake.sqlserver;

import static java.util.stream.Collectors.toMap;

import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.source.SourceType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Answers the source's statements from tables in memory, as Microsoft's documentation says a server would. It shows
 * what the source does with the answers, and not that a server gives them.
 */
final class FakeDatabase implements Server {
    private static final Pattern LITERAL = Pattern.compile("N'((?:[^']|'')*)'");
    private static final Pattern IDS = Pattern.compile("object_id IN \\(([\\d, ]+)\\)");

    final Map<String, FakeTable> tables = new LinkedHashMap<>();
    final List<String> scans = new CopyOnWriteArrayList<>();
    final FakeCapture capture = new FakeCapture(this);
    volatile Isolation isolation = Isolation.ROW;
    private int lastId = 100;

    @Override
    public Connection connect() {
        Visit visit = new Visit();
        return FakeJdbc.connection((sql, parameters) -> {
            synchronized (this) {
                return visit.answer(sql, parameters);
            }
        });
    }

    @Override
    public String location() {
        return "fake:1433/Hire";
    }

    SourceType type() {
        return new SourceType() {
            @Override
            public List<String> names() {
                return List.of("sqlserver");
            }

            @Override
            public Source.Opener configure(Section section) {
                return SqlServerSourceType.configure(section, login -> FakeDatabase.this);
            }
        };
    }

    synchronized FakeTable create(String name) {
        return create("dbo", name);
    }

    synchronized FakeTable create(String schema, String name) {
        FakeTable table = new FakeTable(++lastId, schema, name);
        tables.put(schema.equals("dbo") ? name : schema + "." + name, table);
        return table;
    }

    /** Runs the changes as one transaction. */
    synchronized void commit(Runnable changes) {
        changes.run();
        capture.commit();
    }

    void insert(String name, Object... values) {
        FakeTable table = tables.get(name);
        table.rows.add(table.row(values));
        capture.log(table, 2, table.row(values));
    }

    void delete(String name, int id) {
        FakeTable table = tables.get(name);
        Object[] row = table.find(id);
        table.rows.remove(row);
        capture.log(table, 1, row);
    }

    void update(String name, int id, Object... values) {
        FakeTable table = tables.get(name);
        Object[] before = table.find(id);
        table.rows.set(table.rows.indexOf(before), table.row(values));
        boolean sameKey = Objects.equals(values[0], id);
        capture.log(table, sameKey ? 3 : 1, before);
        capture.log(table, sameKey ? 4 : 2, table.row(values));
    }

    static List<Object[]> row(Object... values) {
        return List.<Object[]>of(values);
    }

    private Stream<FakeTable> visible() {
        return tables.values().stream().filter(table -> !table.hidden);
    }

    private Stream<FakeTable> listedIn(String sql) {
        List<String> ids = List.of(firstMatch(IDS, sql).split(", ", -1));
        return visible().filter(table -> ids.contains(String.valueOf(table.id)));
    }

    private static String firstMatch(Pattern pattern, String sql) {
        return pattern.matcher(sql).results().findFirst().orElseThrow().group(1).replace("''", "'");
    }

    /** One connection. */
    private final class Visit {
        private boolean inTransaction;
        private Map<FakeTable, List<Object[]>> versions;

        List<Object[]> answer(String sql, List<Object> parameters) throws SQLException {
            if (sql.startsWith("SET ") || sql.startsWith("IF @@TRANCOUNT")) {
                inTransaction = sql.endsWith("SNAPSHOT; BEGIN TRANSACTION");
                versions = null;
                return List.of();
            } else if (sql.contains("cdc") || sql.contains("recovery_status")) {
                return capture.answer(sql, parameters);
            } else if (sql.contains("FROM sys.security_predicates")) {
                return visible()
                        .filter(table -> table.filtered)
                        .map(table -> new Object[] {table.id})
                        .toList();
            } else if (sql.contains("snapshot_isolation_state")) {
                return row(isolation == Isolation.SNAPSHOT ? 1 : 0, isolation == Isolation.STATEMENT);
            } else if (sql.contains("XACT_STATE()")) {
                return row(inTransaction);
            } else if (sql.contains("FROM sys.objects")) {
                return visible()
                        .filter(table -> table.schema.equals(firstMatch(LITERAL, sql)))
                        .map(table ->
                                new Object[] {table.id, table.name, table.view, false, "version " + table.version})
                        .toList();
            } else if (sql.contains("FROM sys.columns")) {
                return listedIn(sql)
                        .flatMap(table -> table.columns.stream().map(column -> new Object[] {
                            table.id,
                            column.id(),
                            column.name(),
                            column.type(),
                            column.maxBytes(),
                            column.precision(),
                            column.scale(),
                            column.nullable(),
                            column.identity(),
                            column.derived(),
                            column.foreignCodePage()
                        }))
                        .toList();
            } else if (sql.contains("FROM sys.indexes")) {
                return listedIn(sql)
                        .filter(table -> table.keyed && !table.view)
                        .map(table -> new Object[] {table.id, "PK", "id", true, true, table.clustered})
                        .toList();
            } else if (sql.contains("FROM sys.foreign_keys")) {
                return List.of();
            } else if (sql.contains("SCHEMA_ID(")) {
                String schema = firstMatch(LITERAL, sql);
                return row(schema.equals("dbo")
                        || tables.values().stream().anyMatch(table -> table.schema.equals(schema)));
            }
            return select(sql);
        }

        private List<Object[]> select(String sql) throws SQLException {
            FakeTable table = tables.values().stream()
                    .filter(candidate -> sql.contains(" FROM " + candidate.sqlName()))
                    .findAny()
                    .orElseThrow(() -> new SQLException("Invalid object name.", "S0002", 208));
            if (table.hidden) {
                throw new SQLException("The SELECT permission was denied.", "S0005", 229);
            }
            if (table.failure != null) {
                // A failed conversion ends the transaction.
                inTransaction &= table.failure.getErrorCode() != 245;
                throw table.failure;
            }
            scans.add(sql);
            if (inTransaction && versions == null) {
                versions = tables.values().stream().collect(toMap(each -> each, each -> List.copyOf(each.rows)));
            }
            return table.scan.apply(inTransaction ? versions.getOrDefault(table, List.of()) : List.copyOf(table.rows));
        }
    }
}
