package dev.tealwake.mirror;

import dev.tealwake.runtime.topics.RowsSetAside;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code tealwake_rejects}: the rows that are set aside, each with its reason and what it takes to try it again. */
final class Rejects {
    private static final String UNFIT = "unfit";
    private static final String BLOCKED = "blocked";
    private static final String SOURCE = "source";
    private static final String OURS = " AND m.cause <> '" + SOURCE + "'";
    private static final int PAGE = 200;
    private static final long PAGE_BYTES = 1 << 20;

    /** How many of one table's rows the mirror has set aside, and why one of them. */
    record Summary(String table, long rows, String reason) {}

    private final Mirror mirror;
    private final Metadata rejects;

    Rejects(Mirror mirror) {
        this.mirror = mirror;
        rejects = mirror.metadata(Metadata.Table.REJECTS);
    }

    List<Summary> summaries() {
        return rejects
                .select(
                        "m.table_name, COUNT(*), MIN(m.reason)",
                        rejects.mine() + OURS + " GROUP BY m.table_name ORDER BY m.table_name")
                .stream()
                .map(row -> new Summary(row.text(0), row.number(1), row.text(2)))
                .toList();
    }

    /** All of them, the source's included. */
    RowsSetAside list() {
        Map<String, Long> counts = new TreeMap<>();
        rejects.select("m.table_name, COUNT(*)", rejects.mine() + " GROUP BY m.table_name")
                .forEach(row -> counts.put(row.text(0), row.number(1)));
        if (counts.isEmpty()) {
            return RowsSetAside.NONE;
        }
        return new RowsSetAside(
                counts,
                rejects
                        .select(
                                "m.table_name, m.row_key, m.reason",
                                rejects.mine() + " ORDER BY m.table_name, m.id"
                                        + mirror.dialect().limit(RowsSetAside.MOST_LISTED))
                        .stream()
                        .map(row -> new RowsSetAside.Entry(row.text(0), row.text(1), row.text(2)))
                        .toList());
    }

    /** Gives back the rows that another row blocked, since any change to their table may free them. */
    void retryBlocked(TableChanges changes) {
        retry(changes, " AND m.cause = '" + BLOCKED + "'");
    }

    /** Also those that did not fit, since their columns may have changed. */
    void retryAll(TableChanges changes) {
        retry(changes, OURS);
    }

    void forget(String table) {
        rejects.delete(rejects.about(table));
    }

    /** Forgets the rows that have newer events, or are being tried again. */
    void forgetStaged(String table, Stage stage) {
        if (rejects.has(rejects.about(table))) {
            rejects.deleteJoined("JOIN " + stage.from() + " ON s.id = m.id", rejects.about(table));
        }
    }

    /** Stores what the stage has set aside. */
    void keep(Stage stage, TableChanges changes) {
        for (long after = Long.MIN_VALUE + 1; ; ) {
            List<Result> page = mirror.session()
                    .query("SELECT s.seq, s.state, s.reason FROM " + stage.from() + " WHERE s.state >= " + Stage.UNFIT
                            + " AND s.seq > " + after + " ORDER BY s.seq"
                            + mirror.dialect().limit(PAGE));
            if (page.isEmpty()) {
                return;
            }
            keep(page, changes);
            after = page.getLast().number(0);
        }
    }

    /** Applies the source's notes on the rows that it could not publish. */
    void keepNotes(TableChanges changes) {
        String table = changes.schema().name();
        Map<SourceRow.Id, SourceRow> latest = new HashMap<>();
        changes.forEachNote(note -> {
            latest.put(note.id(), note);
            if (latest.size() == PAGE) {
                replaceNotes(table, latest);
            }
        });
        replaceNotes(table, latest);
    }

    private void keep(List<Result> page, TableChanges changes) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        long bytes = 0;
        for (Result staged : page) {
            SourceRow row = changes.row(staged.number(0));
            byte[] kept = StagedRows.size(row) > mirror.dialect().maxBytes() ? new byte[0] : row.bytes();
            bytes += kept.length;
            if (bytes > PAGE_BYTES) {
                rejects.insert(rows);
                rows.clear();
                bytes = kept.length;
            }
            rows.add(new Object[] {
                changes.schema().name(),
                row.id().bytes(),
                staged.number(1) == Stage.UNFIT ? UNFIT : BLOCKED,
                row.key(changes.schema()),
                staged.text(2),
                kept
            });
        }
        rejects.insert(rows);
    }

    private void replaceNotes(String table, Map<SourceRow.Id, SourceRow> notes) {
        if (notes.isEmpty()) {
            return;
        }
        rejects.delete(
                rejects.about(table) + " AND m.id IN (" + String.join(", ", Collections.nCopies(notes.size(), "?"))
                        + ")",
                notes.keySet().stream().map(SourceRow.Id::bytes).toArray());
        List<@Nullable Object[]> rows = new ArrayList<>();
        notes.values().stream()
                .filter(note -> !note.deleted())
                .forEach(note -> rows.add(new @Nullable Object[] {
                    table,
                    note.id().bytes(),
                    SOURCE,
                    note.values().get(0),
                    note.values().get(1),
                    new byte[0]
                }));
        rejects.insert(rows);
        notes.clear();
    }

    private void retry(TableChanges changes, String causes) {
        String condition = rejects.about(changes.schema().name()) + causes + " AND m.id > ? ORDER BY m.id"
                + mirror.dialect().limit(PAGE);
        for (byte[] after = {0}; ; ) {
            List<Result> page = rejects.select("m.id, m.source_row", condition, (Object) after);
            if (page.isEmpty()) {
                return;
            }
            changes.retry(page.stream()
                    .map(row -> row.bytes(1))
                    .filter(row -> row.length > 0)
                    .toList());
            after = page.getLast().bytes(0);
        }
    }
}
