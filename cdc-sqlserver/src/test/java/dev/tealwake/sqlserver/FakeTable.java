package dev.tealwake.sqlserver;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A table or view of a {@link FakeDatabase}. Rows are replaced, never changed in place. */
final class FakeTable {
    final int id;
    final String schema;
    final String name;
    final List<NativeColumn> columns = new ArrayList<>();
    final List<Object[]> rows = new ArrayList<>();
    boolean view;
    boolean keyed = true;
    boolean clustered = true;
    boolean hidden;
    boolean filtered;
    int version;
    /** What a scan makes of the rows that it should see. */
    UnaryOperator<List<Object[]>> scan = UnaryOperator.identity();

    SQLException failure;

    FakeTable(int id, String schema, String name) {
        this.id = id;
        this.schema = schema;
        this.name = name;
        add("id", "int").add("name", "nvarchar");
    }

    FakeTable add(String column, String type) {
        return add(new NativeColumn(
                columns.size() + 1, column, type, 100, 0, 0, !columns.isEmpty(), false, false, false, false));
    }

    FakeTable add(NativeColumn column) {
        columns.add(column);
        rows.replaceAll(row -> Arrays.copyOf(row, columns.size()));
        version++;
        return this;
    }

    FakeTable keyless() {
        keyed = false;
        columns.set(0, new NativeColumn(1, "id", "int", 4, 10, 0, true, false, false, false, false));
        return this;
    }

    String sqlName() {
        return Session.quote(schema) + "." + Session.quote(name);
    }

    Object[] row(Object... values) {
        return Arrays.copyOf(values, columns.size());
    }

    Object[] find(int key) {
        return rows.stream()
                .filter(row -> Objects.equals(row[0], key))
                .findFirst()
                .orElseThrow();
    }
}
