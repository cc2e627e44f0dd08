package dev.tealwake.sidecar;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.duckdbengine.Layout;
import dev.tealwake.ducklake.LakeTable;
import dev.tealwake.runtime.topics.TopicPosition;
import dev.tealwake.schemas.EventBatch;
import dev.tealwake.schemas.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All of a table's rows, given anew. Only how they differ from the lake's current rows is appended. */
final class Reload implements TableInput {
    private final Session session;
    private final DuckDb db;
    private final Contents contents;
    private final BaseTable wanted;
    private final Layout layout;
    private final Rejects.Changes rejects;
    private final List<String> workTables = new ArrayList<>();
    private final StagedRows loaded;
    private final StagedRows changed;
    private @Nullable TableOutput output;

    Reload(Session session, Contents contents, TableSchema schema, Rejects.Changes rejects) {
        this.session = session;
        this.contents = contents;
        this.rejects = rejects;
        db = session.db();
        wanted = BaseTable.of(schema, session.lake().decimalMark());
        layout = Layout.of(schema, Map.of(), session.lake().decimalMark());
        // A name that is taken, or a sidecar that fails, need not wait for the rows.
        TablePlan _ =
                TablePlan.of(TableShape.of(wanted, contents, Map.of()), session.lake(), contents, session.check());
        loaded = new StagedRows(db, wanted, newWorkTable());
        changed = new StagedRows(db, wanted, newWorkTable());
    }

    void append(EventBatch events) {
        loaded.append(layout, events, rejects);
    }

    @Override
    public void merge(EventBatch events) {
        changed.merge(layout, events, TopicPosition.START, rejects);
    }

    @Override
    public TableOutput finish() {
        if (output == null) {
            NetChanges net = new NetChanges(wanted, loaded.table(), changed.table());
            output = contents.base(wanted.name())
                    .filter(old ->
                            old.canTellCurrentRows(old.findIn(contents.schema()).orElseThrow()))
                    .map(old -> reconcile(old, net))
                    .orElseGet(() -> write(TableShape.of(wanted, contents, Map.of()), inserts(net)));
        }
        return output;
    }

    @Override
    public void discard() {
        if (output != null) {
            output.discard();
        }
    }

    @Override
    public void release() {
        workTables.forEach(table -> db.execute("DROP TABLE IF EXISTS " + table));
    }

    private TableOutput reconcile(BaseTable old, NetChanges net) {
        LakeTable before = old.findIn(contents.schema()).orElseThrow();
        String history = newWorkTable();
        session.reader().load(db, before, old.columnsIn(before), history);
        String current = store("FROM " + old.latestChanges(history));
        db.execute("DROP TABLE " + history);
        TableShape shape =
                TableShape.of(wanted, contents, new Renames(before, old, wanted).find(db, current, net.rows()));
        return write(
                shape,
                shape.base().firstBatch() == old.firstBatch()
                        ? store(net.from(current, old.columnsIn(before), shape.after()))
                        : inserts(net));
    }

    private String inserts(NetChanges net) {
        return db.count(changed.table()) == 0 ? loaded.table() : store(net.asInserts());
    }

    /** In batches of about {@code flush_mb}. */
    private TableOutput write(TableShape shape, String table) {
        TableOutput written = new TableOutput(session, contents, shape);
        long rowBytes = Math.max(
                32,
                (loaded.bytes() + changed.bytes()) / Math.max(1, db.count(loaded.table()) + db.count(changed.table())));
        long count = db.count(table);
        Slice all = new Slice(table, 0, count, count * rowBytes);
        all.split(all.bytes() / session.lake().flushBytes() + 1).forEach(batch -> written.write(batch, () -> {}));
        return written;
    }

    private String store(String query) {
        String table = newWorkTable();
        db.execute("CREATE TABLE " + table + " AS " + query);
        return table;
    }

    private String newWorkTable() {
        String table = session.workspace().newTableName();
        workTables.add(table);
        return table;
    }
}
