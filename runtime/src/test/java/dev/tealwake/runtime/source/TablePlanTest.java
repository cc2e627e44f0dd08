package dev.tealwake.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.runtime.settings.Section;
import dev.tealwake.schemas.Column;
import dev.tealwake.schemas.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TablePlanTest {
    private static final SourceTable PEOPLE = table("people", "TaxNo");
    private static final SourceTable ORDERS = table("orders", "total");

    @Test
    void anExclusionWhoseTableIsMisspeltOrRenamedStopsEachTableWithThatColumn() {
        Selection selection = excluding("person", List.of());
        List<SourceTable> all = List.of(PEOPLE, ORDERS);
        assertThatThrownBy(() -> TablePlan.of(PEOPLE, all, selection))
                .hasMessageContaining("no selected table is named person");
        assertThat(TablePlan.of(ORDERS, all, selection).schema().columns()).hasSize(2);
    }

    @Test
    void anExclusionThatHasItsTableLeavesOthersAlone() {
        SourceTable person = new SourceTable(
                "person",
                List.of(new Column("name", Kind.VARCHAR), new Column("taxno", Kind.VARCHAR)),
                List.of("name"),
                false,
                true);
        assertThat(TablePlan.of(PEOPLE, List.of(PEOPLE, person), excluding("person", List.of()))
                        .schema()
                        .columns())
                .hasSize(2);
        assertThat(TablePlan.of(PEOPLE, List.of(PEOPLE), excluding("person", List.of("person")))
                        .schema()
                        .columns())
                .hasSize(2);
    }

    @Test
    void aCopyOfATableWithExclusionsStopsUntilItStatesItsOwn() {
        SourceTable copy = table("backup", "taxno");
        List<SourceTable> all = List.of(PEOPLE, copy);
        assertThatThrownBy(() -> TablePlan.of(copy, all, excluding("people", List.of())))
                .hasMessageContaining("tables.backup.exclude_columns");

        Map<String, ?> tables =
                Map.of("people", Map.of("exclude_columns", "taxno"), "backup", Map.of("exclude_columns", List.of()));
        Selection stated = Selection.read(Section.root(Map.of("tables", tables), Path.of("."), Map.of()));
        assertThat(TablePlan.of(copy, all, stated).schema().columns()).hasSize(2);
    }

    private static Selection excluding(String table, List<String> leftOut) {
        return Selection.read(Section.root(
                Map.of("exclude", leftOut, "tables", Map.of(table, Map.of("exclude_columns", List.of("taxno")))),
                Path.of("."),
                Map.of()));
    }

    private static SourceTable table(String name, String column) {
        return new SourceTable(
                name,
                List.of(new Column("id", Kind.BIGINT), new Column(column, Kind.VARCHAR)),
                List.of("id"),
                false,
                true);
    }
}
