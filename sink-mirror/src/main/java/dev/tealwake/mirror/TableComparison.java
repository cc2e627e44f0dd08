package dev.tealwake.mirror;

import static java.util.stream.Collectors.joining;

import dev.tealwake.runtime.sink.Comparison.Difference;
import dev.tealwake.runtime.sink.Comparison.Mismatch;
import dev.tealwake.schemas.Operation;
import dev.tealwake.schemas.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Compares one table by value, in a scratch table that no one else sees. What the mirror did on purpose is no
 * difference: a soft-deleted row, whatever its code; a repointed child; a row that is set aside as it now is.
 */
final class TableComparison {
    private static final int FIRST_FLAG = 3;

    private final Layout layout;
    private final TableChanges rows;
    private final Consumer<Mismatch> mismatches;
    private long inserts;
    private long updates;
    private long deletes;
    private long setAside;

    TableComparison(Layout layout, TableChanges rows, Consumer<Mismatch> mismatches) {
        this.layout = layout;
        this.rows = rows;
        this.mismatches = mismatches;
    }

    /** For a table that a run would create. */
    Difference withNothing(MirrorSettings settings) {
        StagedRows converter = new StagedRows(layout, settings);
        rows.forEachRow(row -> {
            if (StagedRows.isUnfit(converter.of(row))) {
                setAside++;
            } else {
                missing(row);
            }
        });
        return new Difference(inserts, updates, deletes, setAside);
    }

    Difference with(Mirror mirror) {
        Session session = mirror.session();
        try {
            Stage stage = new Stage(mirror, layout, true);
            session.begin();
            rows.forEachRow(stage::add);
            stage.flush();
            // Only the scratch table was written, and undoing that would take as long again.
            session.commit();
            setAside = session.count(stage.from() + " WHERE s.state = " + Stage.UNFIT);
            findMissingAndChanged(mirror, stage);
            if (mirror.settings().softDelete()) {
                findSurplus(session, stage);
            }
        } finally {
            session.rollback();
        }
        return new Difference(inserts, updates, deletes, setAside);
    }

    private void findMissingAndChanged(Mirror mirror, Stage stage) {
        Map<String, String> agreements = agreements(mirror);
        List<String> columns = List.copyOf(agreements.keySet());
        Metadata rejects = mirror.metadata(Metadata.Table.REJECTS);
        boolean hasRejects = rejects.exists();
        String query = "SELECT s.seq, " + unless(layout.key().get(0).target() + " IS NULL") + ", "
                + (hasRejects ? "m.source_row, " : "NULL, ")
                + agreements.values().stream().map(TableComparison::unless).collect(joining(", "))
                + " FROM " + stage.from() + " LEFT JOIN " + layout.from() + " ON " + layout.identicalKey("s")
                + (hasRejects
                        ? " LEFT JOIN " + rejects.name() + " m ON " + rejects.about(layout.name()) + " AND m.id = s.id"
                        : "")
                + " WHERE " + Stage.TO_WRITE + " AND " + unless(String.join(" AND ", agreements.values())) + " = 1";
        mirror.session().forEach(query, found -> {
            SourceRow row = rows.row(found.number(0));
            if (found.values().get(2) instanceof byte[] rejected && Arrays.equals(rejected, row.bytes())) {
                setAside++;
            } else if (found.flag(1)) {
                updates++;
                report(
                        Operation.UPDATE,
                        row,
                        IntStream.range(0, columns.size())
                                .filter(i -> found.flag(FIRST_FLAG + i))
                                .mapToObj(columns::get)
                                .toList());
            } else {
                missing(row);
            }
        });
    }

    /** For each column, the condition that the mirror's value is right. */
    private Map<String, String> agreements(Mirror mirror) {
        Map<String, String> agreements = new LinkedHashMap<>();
        for (Layout.Field field : layout.fields()) {
            String name = field.column().name();
            if (mirror.table(layout.name()).column(name).isEmpty()) {
                agreements.put(name, "1 = 0");
            } else {
                agreements.put(
                        name,
                        "(" + layout.sameValue(field) + " OR " + Remaps.wasRepointed(mirror, layout, field) + ")");
            }
        }
        agreements.put(SyncColumns.DELETED, SyncColumns.IS_LIVE);
        return agreements;
    }

    private void findSurplus(Session session, Stage stage) {
        session.forEach(
                "SELECT " + layout.key().stream().map(Layout.Field::target).collect(joining(", ")) + " FROM "
                        + layout.from() + " WHERE " + SyncColumns.IS_LIVE + " AND "
                        + Departures.isLackedBy(stage, layout),
                found -> {
                    deletes++;
                    List<String> names = layout.key().stream()
                            .map(field -> field.column().name())
                            .toList();
                    String key = layout.schema().key().stream()
                            .flatMap(name -> layout.field(name).stream())
                            .map(field -> Values.text(found.values()
                                    .get(names.indexOf(field.column().name()))))
                            .collect(joining(", "));
                    mismatches.accept(new Mismatch(Operation.DELETE, key, List.of(), ""));
                });
    }

    private void missing(SourceRow row) {
        inserts++;
        report(Operation.INSERT, row, List.of());
    }

    private void report(Operation remedy, SourceRow row, List<String> columns) {
        mismatches.accept(new Mismatch(remedy, row.key(layout.schema()), columns, Digests.hex(row.bytes())));
    }

    /** Zero if the condition holds, and one if it is false or unknown. */
    private static String unless(String condition) {
        return "CASE WHEN " + condition + " THEN 0 ELSE 1 END";
    }
}
