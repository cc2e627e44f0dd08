package dev.tealwake.sqlserver;

import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A selected table or view, and the capture instance that has all of its included columns. When this changes, the change table
 * no longer explains the table's rows.
 *
 * @param filtered whether row-level security limits what {@code SELECT} returns of it
 */
record Captured(Table table, @Nullable Instance instance, boolean filtered) {
    /** Debezium's query joins a table that has these columns, and fills in placeholders that begin with #. */
    private static final Pattern CLASHING_NAME =
            Pattern.compile("(?is)start_lsn|tran_(id|begin_lsn|begin_time|end_time)|.*(#table|SELECT ).*");

    record Instance(int id, String name, String created) {}

    Optional<Obstacle> obstacle() {
        if (table.view()) {
            return Optional.empty();
        } else if (filtered) {
            return Optional.of(
                    new Obstacle(table.name() + " has row-level security, and CDC has the rows that it hides", ""));
        }
        return table.included().stream()
                .flatMap(column ->
                        flaw(column)
                                .map(flaw -> new Obstacle(table.name() + "." + column.name() + " " + flaw, ""))
                                .stream())
                .findFirst()
                .or(() -> instance == null ? Optional.of(missingInstance()) : Optional.empty());
    }

    private Optional<String> flaw(NativeColumn column) {
        if (column.derived()) {
            return Optional.of("is computed or masked, so CDC does not have the values that SELECT shows");
        } else if (column.foreignCodePage()) {
            return Optional.of("has another code page than the database, which CDC garbles");
        } else if (column.isLarge() && !table.isPublishedWithKey()) {
            return Optional.of(
                    "is a large value, which CDC leaves out of old rows, and the table has no key to find them by");
        } else if (CLASHING_NAME.matcher(column.name()).matches()) {
            return Optional.of("has a name that Debezium cannot select");
        }
        return Optional.empty();
    }

    /** The name differs from that of an instance which was made before a column was added. */
    private Obstacle missingInstance() {
        String name = "tealwake_" + table.id() + "_"
                + table.columns().get(table.columns().size() - 1).id();
        return new Obstacle(
                "no capture instance has all the columns of " + table.name(),
                "EXEC sys.sp_cdc_enable_table @source_schema = " + Session.literal(table.schema()) + ", @source_name = "
                        + Session.literal(table.objectName()) + ", @capture_instance = " + Session.literal(name)
                        + ", @role_name = NULL, @supports_net_changes = 0");
    }
}
