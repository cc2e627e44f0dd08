package dev.tealwake.ducklake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tealwake.testkit.LocalPostgres;
import dev.tealwake.testkit.TestFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Repeats a scenario that DuckDB's own extension ran, and compares the catalogs after each step. */
class ReferenceTest {
    private static final String ODD = "Odd \"name\", here";

    /** What changes from run to run or with DuckDB's version, and NOT NULL and commit messages, which we never write. */
    private static final Pattern LEFT_OUT =
            Pattern.compile(".*_uuid|snapshot_time|.*_size_bytes|footer_size|nulls_allowed|author|commit_.*");

    @TempDir
    Path folder;

    private final Path reference = TestFolders.shared("facts/ducklake-reference");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void writesTheRowsThatTheExtensionWrites(boolean onPostgres) throws Exception {
        try (TestLake lake =
                new TestLake(folder, onPostgres ? LocalPostgres.newDatabase() : "jdbc:sqlite:catalog.sqlite")) {
            compare(lake, "00_init");
            run(lake, "01");
            lake.commit(commit ->
                    List.of(ODD, "nested", "events").forEach(table -> lake.create(commit, table, rowsOf(table))));
            compare(lake, "01_create");
            append(lake, "02");
            compare(lake, "02_append_three_tables");
            run(lake, "03");
            LakeTable events = lake.table("events");
            lake.commit(commit -> commit.definitions()
                    .alter(events, events.add("note", "VARCHAR").change(LakeColumn.of(5, "i32", "BIGINT"))));
            compare(lake, "03_add_column_and_widen");
            append(lake, "04");
            compare(lake, "04_second_append");
            if (onPostgres) {
                mergesAsTheExtensionDoes(lake);
            }
        }
    }

    @Test
    void declaresSqlitesColumnsAsTheExtensionDoes() throws Exception {
        try (TestLake lake = new TestLake(folder, "jdbc:sqlite:catalog.sqlite")) {
            assertThat(
                            lake.rows(
                                    "SELECT t.name || ',' || (cid + 1) || ',' || c.name || ',' || c.type || ',' || iif(\"notnull\", 'true', 'false') || ',' || iif(pk, 'true', 'false') FROM sqlite_master t, pragma_table_info(t.name) c"))
                    .containsExactlyInAnyOrderElementsOf(
                            Files.readAllLines(reference.resolve("catalog-columns-sqlite.csv")).stream()
                                    .skip(1)
                                    .toList());
        }
    }

    private void mergesAsTheExtensionDoes(TestLake lake) throws IOException {
        LakeTable nested = lake.table("nested");
        Merge merge = new Merge(nested, lake.catalog.read(metadata -> metadata.mergeableFiles(nested)), true);
        NewFile merged = lake.write(
                nested,
                merge.columns(Set.of("id", "tags", "pos", "attrs")),
                merge.relation(file -> Quoting.literal(file.location())));
        lake.commit(commit -> commit.files().merge(merge, merged));
        for (String table : List.of("ducklake_data_file", "ducklake_file_column_stats")) {
            List<JsonNode> expected = rows("06_merge_adjacent_files", table)
                    .filter(row -> row.path("table_id").asInt() == 3)
                    .toList();
            // The reference took more ids, for a file that it was given from outside.
            compare(lake, table + " WHERE table_id = 3", expected, Set.of("path", "data_file_id"));
        }
        assertThat(
                        lake.rows(
                                "SELECT data_file_id, substr(path, 1, 11), path_is_relative FROM ducklake_files_scheduled_for_deletion"))
                .containsExactly("1|cdc/nested/|1", "4|cdc/nested/|1");
    }

    private void append(TestLake lake, String step) throws IOException, SQLException {
        run(lake, step);
        lake.commit(commit -> List.of(ODD, "nested", "events")
                .forEach(table -> lake.append(
                        commit, commit.metadata().schema("cdc").tables().get(table), rowsOf(table))));
    }

    /** Runs the step's own statements on plain tables, which then hold just its rows. */
    private void run(TestLake lake, String step) throws IOException, SQLException {
        String statements = Files.readString(reference.resolve("scenario.sql"))
                .split("-- STEP " + step + ".*", -1)[1]
                .split("-- STEP", -1)[0];
        try (Statement statement = lake.duckDb.createStatement()) {
            statement.execute((step.equals("01")
                            ? "ATTACH ':memory:' AS lake;"
                            : Stream.of(ODD, "nested", "events")
                                    .map(table -> "DELETE FROM " + rowsOf(table) + ";")
                                    .collect(joining()))
                    + statements.replaceAll("CALL .*", ""));
        }
    }

    private static String rowsOf(String table) {
        return "lake.cdc." + Quoting.name(table);
    }

    private void compare(TestLake lake, String step) throws IOException {
        for (String table : List.of(
                "schema",
                "table",
                "column",
                "schema_versions",
                "snapshot",
                "snapshot_changes",
                "data_file",
                "file_column_stats",
                "table_stats",
                "table_column_stats")) {
            // The extension counts no values in the INTERVAL column. We write no row for what is unknown.
            compare(
                    lake,
                    "ducklake_" + table,
                    rows(step, "ducklake_" + table)
                            .filter(row -> !table.endsWith("stats")
                                    || row.path("column_id").asInt() != 21)
                            .toList(),
                    table.equals("schema") ? Set.of() : Set.of("path"));
        }
    }

    private static void compare(TestLake lake, String from, List<JsonNode> expected, Set<String> alsoLeftOut) {
        List<String> columns = expected.stream()
                .limit(1)
                .flatMap(row -> row.properties().stream())
                .map(Map.Entry::getKey)
                .filter(column -> !LEFT_OUT.matcher(column).matches() && !alsoLeftOut.contains(column))
                .toList();
        UnaryOperator<String> inAnyOrder = line -> from.endsWith("changes")
                ? Stream.of(line.split("[,|]", -1)).sorted().collect(joining(","))
                : line;
        assertThat(lake.rows("SELECT " + (columns.isEmpty() ? "*" : String.join(", ", columns)) + " FROM " + from))
                .as(from)
                .map(inAnyOrder::apply)
                .containsExactlyInAnyOrderElementsOf(expected.stream()
                        .map(row -> columns.stream()
                                .map(row::get)
                                .map(value -> value.isBoolean() ? String.valueOf(value.asInt()) : value.asText())
                                .collect(joining("|")))
                        .map(inAnyOrder)
                        .toList());
    }

    private Stream<JsonNode> rows(String step, String table) throws IOException {
        return new ObjectMapper()
                .readTree(reference.resolve(step + ".json").toFile())
                .path(table)
                .valueStream();
    }
}
