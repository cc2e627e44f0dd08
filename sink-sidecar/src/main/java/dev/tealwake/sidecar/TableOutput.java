package dev.tealwake.sidecar;

import dev.tealwake.ducklake.Commit;
import dev.tealwake.ducklake.Definitions;
import dev.tealwake.ducklake.LakeSchema;
import dev.tealwake.ducklake.LakeTable;
import dev.tealwake.ducklake.NewFile;
import dev.tealwake.runtime.TableException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one commit is to add to a base, its view and its sidecars. */
final class TableOutput {
    private final Session session;
    private final LakeSchema schema;
    private final TablePlan plan;
    private final TableShape shape;
    private final FileWriter writer;
    private long lastBatch;
    private boolean backFilled;

    /** Throws a {@link TableException} if a name is taken, or a sidecar does not work on the base. */
    TableOutput(Session session, Contents contents, TableShape shape) {
        this.session = session;
        this.shape = shape;
        schema = contents.schema();
        plan = TablePlan.of(shape, session.lake(), contents, session.check());
        writer = new FileWriter(session, plan);
        lastBatch = shape.base().lastBatch();
    }

    /** Writes the rows as the next batch, and runs {@code then} once they have been read. */
    void write(Slice rows, Runnable then) {
        writer.writeBatch(rows, ++lastBatch, then);
    }

    /** Waits until every file is published. */
    void finish() {
        if (backFilled || shape.before().isPlanned() || plan.newSidecars().isEmpty()) {
            writer.files();
            return;
        }
        backFilled = true;
        String history = session.workspace().newTableName();
        try {
            session.reader().load(session.db(), shape.before(), shape.columns(), history);
            if (session.db().count(history) > 0) {
                writer.backFill(history);
            }
            writer.files();
        } finally {
            session.db().execute("DROP TABLE IF EXISTS " + history);
        }
    }

    /** Whether it needs a snapshot. */
    boolean changesTheLake() {
        return lastBatch != shape.base().lastBatch()
                || !shape.before().equals(shape.after())
                || !plan.newSidecars().isEmpty()
                || !plan.obsolete().isEmpty()
                || changesTheView();
    }

    /** What to remember of the base when it needs no snapshot. */
    BaseTable unchanged() {
        return remember(
                shape.before(),
                plan.sidecars().stream().map(TablePlan.Derivation::table).toList());
    }

    /** Returns what to remember of the base. */
    BaseTable register(Commit commit) {
        Definitions definitions = commit.definitions();
        plan.obsolete().forEach(definitions::drop);
        if (!shape.before().isPlanned()) {
            definitions.alter(shape.before(), shape.after());
        }
        Map<String, List<NewFile>> files = writer.files();
        List<LakeTable> tables = Stream.concat(
                        Stream.of(shape.after()), plan.sidecars().stream().map(TablePlan.Derivation::table))
                .map(table -> table.isPlanned() ? definitions.create(schema.name(), table) : table)
                .toList();
        tables.forEach(table -> commit.files().append(table, files.getOrDefault(table.name(), List.of())));
        if (changesTheView()) {
            definitions.dropView(schema.name(), shape.base().viewName());
            definitions.createView(
                    schema.name(), shape.base().viewName(), shape.base().viewQuery());
        }
        return remember(tables.get(0), tables.subList(1, tables.size()));
    }

    void discard() {
        writer.discard();
    }

    private boolean changesTheView() {
        return !shape.base().viewQuery().equals(schema.views().get(shape.base().viewName()));
    }

    private BaseTable remember(LakeTable base, List<LakeTable> sidecarTables) {
        Map<String, BaseTable.Derived> sidecars = new TreeMap<>();
        for (int i = 0; i < sidecarTables.size(); i++) {
            Sidecar sidecar = plan.sidecars().get(i).sidecar();
            sidecars.put(
                    sidecar.table(), new BaseTable.Derived(sidecarTables.get(i).id(), sidecar.sql()));
        }
        return shape.base().written(base.id(), lastBatch, sidecars);
    }
}
