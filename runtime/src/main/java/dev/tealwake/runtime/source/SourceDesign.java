package dev.tealwake.runtime.source;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.TableException;
import dev.tealwake.schemas.Structure;
import dev.tealwake.schemas.TableSchema;
import java.util.ArrayList;
import java.util.List;

/**
 * A source's tables as targets see them, without their rows.
 *
 * @param problems names in the settings that the source lacks, and tables that the settings do not fit
 */
public record SourceDesign(List<TableSchema> tables, Structure structure, List<String> problems) {
    public static SourceDesign read(SourceSettings settings) {
        Selection selection = settings.selection();
        try (Source source = settings.open();
                Snapshot snapshot = source.snapshot(null)) {
            List<String> problems = new ArrayList<>(selection.unmatched(snapshot.tables()));
            List<TableSchema> tables = new ArrayList<>();
            for (SourceTable table : snapshot.tables()) {
                try {
                    tables.add(TablePlan.of(table, snapshot.tables(), selection).schema());
                } catch (TableException e) {
                    problems.add(PipelineException.describe(e));
                }
            }
            return new SourceDesign(tables, PublishedStructure.of(snapshot.structure(), selection), problems);
        }
    }
}
