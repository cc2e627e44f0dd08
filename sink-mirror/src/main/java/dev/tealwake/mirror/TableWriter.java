package dev.tealwake.mirror;

import static java.util.stream.Collectors.joining;

import dev.tealwake.schemas.Kind;
import java.util.Set;

/** Applies one table's changes inside the batch's transaction: stages them, then writes only what differs. */
final class TableWriter {
    private final TableWork work;
    private final TableChanges changes;
    private final Layout layout;
    private final Stage stage;
    private final Rejects rejects;

    TableWriter(Mirror mirror, TableChanges changes, Remaps remaps) {
        this.changes = changes;
        layout = Layout.of(
                mirror.dialect(),
                changes.schema(),
                mirror.table(changes.schema().name())::column);
        stage = new Stage(mirror, layout, looksUpStagedRows(mirror));
        rejects = new Rejects(mirror);
        work = new TableWork(mirror, layout, stage, new Departures(mirror, layout), remaps);
    }

    /** @param written the tables that this program has written before */
    Counts write(Set<String> written) {
        stageNetChanges();
        if (!written.contains(layout.name())) {
            work.remaps().adopt(layout, stage);
        }
        Counts counts = work.departures().apply(stage, changes);
        work.remaps().redirect(layout, stage);
        dropUnchanged();
        setAsideKeyClashes();
        counts = counts.plus(new Upsert(work).run());
        if (counts.remapped() > 0) {
            work.remaps().repoint(layout.name());
        }
        rejects.keep(stage, changes);
        rejects.keepNotes(changes);
        return counts;
    }

    /** Otherwise each statement reads the stage once, and finds the mirror's rows by their primary key. */
    private boolean looksUpStagedRows(Mirror mirror) {
        StoredTable table = mirror.table(layout.name());
        return table.primaryKey().isEmpty()
                || table.indexes().stream().anyMatch(index -> index.unique() && !index.primary())
                || (changes.replaces()
                        && mirror.session()
                                .exists("SELECT 1 FROM " + layout.from() + " ORDER BY "
                                        + layout.key().get(0).target()
                                        + mirror.dialect().limit(1)));
    }

    private void stageNetChanges() {
        changes.forEachRow(stage::add);
        stage.flush();
        if (changes.keysMayRepeat()) {
            stage.keepLastOfEachKey();
        }
        if (changes.replaces()) {
            rejects.forget(layout.name());
        } else {
            rejects.forgetStaged(layout.name(), stage);
        }
    }

    /** The hash is the source row's, so it shows neither an edit by hand nor where a remap has pointed the row. */
    private void dropUnchanged() {
        stage.delete(
                "JOIN " + layout.from() + " ON " + layout.sameKey("s"),
                Stage.TO_WRITE + " AND " + SyncColumns.IS_LIVE + " AND t." + SyncColumns.HASH + " = s.row_hash AND "
                        + layout.fields().stream().map(layout::sameValue).collect(joining(" AND ")));
    }

    /** Two keys of the source may be one to the mirror. A key that takes the place of a departed one updates its row. */
    private void setAsideKeyClashes() {
        String matches = "SELECT DISTINCT s.seq FROM " + stage.from() + " JOIN " + layout.from() + " ON "
                + layout.sameKey("s") + " WHERE " + Stage.TO_WRITE + " AND ";
        if (layout.key().stream().anyMatch(field -> field.column().isText())
                && !layout.schema().isKeyless()) {
            String reason = "Another row's key differs only in what the mirror's collation overlooks, such as letter"
                    + " case or trailing spaces. Change either key, or give the mirror's column a binary collation";
            stage.setAside(
                    matches + "NOT (" + layout.identicalKey("s") + ") AND NOT " + "("
                            + work.departures().hasGone() + ")",
                    reason);
            // A source spells each UUID in one way.
            if (layout.schema().keyColumns().stream().anyMatch(column -> column.kind() != Kind.UUID)) {
                stage.setAsideRepeats(layout.key(), reason);
            }
        }
        for (Layout.Field field : layout.fields()) {
            if (!field.inKey() && Upsert.isFixed(work.dialect(), field)) {
                stage.setAside(
                        matches + field.target() + " <> " + field.in("s"),
                        "SQL Server cannot change the identity column "
                                + field.column().name() + ". Delete the mirror's row");
            }
        }
    }
}
