package dev.tealwake.ducklake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.testkit.Rows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes in a catalog that make DuckDB's extension give wrong answers without a word. */
class TrapsTest {
    private static final String FILE =
            "SELECT value_count, null_count, min_value, max_value, contains_nan FROM ducklake_file_column_stats";
    private static final String TABLE =
            "SELECT column_id, contains_null, contains_nan, min_value, max_value FROM ducklake_table_column_stats";
    private static final String UNDESCRIBED = "0|1|null|null|null";

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void open() throws SQLException {
        lake = new TestLake(folder, "jdbc:sqlite:catalog.sqlite");
    }

    @AfterEach
    void close() throws SQLException {
        lake.close();
    }

    /** One commit for each list of values. */
    private LakeTable write(String type, String... lists) {
        LakeTable table = lake.catalog.commit(
                commit -> lake.create(commit, "t" + UUID.randomUUID(), "(SELECT NULL::" + type + " AS v)"));
        Stream.of(lists)
                .forEach(list ->
                        lake.commit(commit -> lake.append(commit, table, "(SELECT unnest([" + list + "]) AS v)")));
        return table;
    }

    @Test
    void fileBoundsAreTheValuesOrUnknown() {
        write("VARCHAR", "'b', 'a'", "'a' || chr(0) || 'z', 'c'");
        assertThat(lake.rows(FILE)).containsExactly("2|0|a|b|null", "2|0|null|c|null");
        assertThat(lake.rows(TABLE)).containsExactly(UNDESCRIBED);
    }

    @Test
    void aFileWithValuesNeverCountsNone() {
        write("INTERVAL", "INTERVAL 1 DAY");
        write("INTEGER", "1, NULL, 3");
        assertThat(lake.rows(FILE)).containsExactly("2|1|1|3|null");
    }

    @Test
    void aNanIsRecordedAndStays() {
        write("DOUBLE", "1.5", "2.5::DOUBLE, 'NaN'", "2.0");
        assertThat(lake.rows(FILE)).containsExactly("1|0|1.5|1.5|0", "2|0|2.5|2.5|1", "1|0|2.0|2.0|0");
        assertThat(lake.rows(TABLE)).containsExactly("1|0|1|1.5|2.5");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "INTEGER; 9; 10, -2; -2|10",
                "UBIGINT; 18446744073709551615; 9; 9|18446744073709551615",
                "DECIMAL(9,2); -9.5; -10.25; -10.25|-9.50",
                "DOUBLE; 9e9; 1e10, '-inf'::DOUBLE; -inf|10000000000.0",
                "VARCHAR; '🚚'; 'Ａ'; Ａ|🚚",
                "TIMESTAMPTZ; '2026-01-01 00:00:00.5+00'; '2026-01-01 01:00:00+01'; 2026-01-01 00:00:00+00|2026-01-01 00:00:00.5+00"
            })
    void tableBoundsAreNeitherNarrowNorWide(String type, String first, String second, String bounds) {
        write(type, first, second);
        assertThat(lake.rows("SELECT min_value, max_value FROM ducklake_table_column_stats"))
                .containsExactly(bounds);
    }

    @Test
    void tableBoundsOfAnyHistoryAreItsLeastAndGreatest() {
        long[] values =
                new Random(1).longs(20).map(value -> value >> (value & 63)).toArray();
        write("BIGINT", LongStream.of(values).mapToObj(String::valueOf).toArray(String[]::new));
        assertThat(lake.rows(TABLE))
                .containsExactly("1|0|null|" + LongStream.of(values).min().orElseThrow() + "|"
                        + LongStream.of(values).max().orElseThrow());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {"INTEGER; NULL; 1", "DATE; '2026-01-01'; '12026-01-01'", "DOUBLE; 1; 'NaN'"})
    void aColumnWhoseBoundsAreUnknownHasNoRow(String type, String first, String second) {
        write(type, first, second, first);
        assertThat(lake.rows(TABLE)).containsExactly(UNDESCRIBED);
    }

    @Test
    void aLaterNullIsRecordedEvenIfTheFileLacksTheColumn() {
        LakeTable table = write("INTEGER", "1", "NULL");
        assertThat(lake.rows(TABLE)).containsExactly("1|1|null|1|1");
        lake.commit(commit -> commit.definitions().alter(table, table.add("w", "INTEGER")));
        LakeTable wider = lake.table(table.name());
        lake.commit(commit -> commit.files()
                .append(wider, List.of(lake.write(wider, wider.columns().subList(1, 2), "(SELECT 1 AS w)"))));
        assertThat(lake.rows(TABLE)).containsExactly(UNDESCRIBED);
    }

    @Test
    void countsRowsAndGivesEachAnIdOfItsOwn() {
        write("INTEGER", "1, 1, 1", "", "2, 2");
        assertThat(lake.rows("SELECT record_count, row_id_start FROM ducklake_data_file"))
                .containsExactly("3|0", "2|3");
        assertThat(lake.rows("SELECT record_count, next_row_id FROM ducklake_table_stats"))
                .containsExactly("5|5");
    }

    @Test
    void fieldIdsAreTheCatalogsColumnIds() throws SQLException {
        LakeTable table = write("INTEGER");
        LakeTable altered = table.drop(table.columns().get(0)).add("v", "STRUCT(\"a, b\" INTEGER[])");
        lake.commit(commit -> commit.definitions().alter(table, altered));
        NewFile file = lake.write(altered, lake.table(table.name()).columns(), "(SELECT {'a, b': [1]} AS v)");
        assertThat(Rows.select(
                        lake.duckDb,
                        "SELECT field_id, name FROM parquet_schema('" + table.location() + file.name()
                                + "') WHERE field_id IS NOT NULL"))
                .containsExactly("2|v", "3|a, b", "4|element");
    }

    @Test
    void aWideningThatMakesFiltersRoundIsRefused() {
        assertThat(LakeColumn.of(1, "a", "FLOAT").fits(LakeColumn.of(1, "a", "DOUBLE")))
                .isFalse();
        assertThat(LakeColumn.of(1, "a", "DECIMAL(4,2)").fits(LakeColumn.of(1, "a", "DECIMAL(20,3)")))
                .isFalse();
        assertThat(LakeColumn.of(1, "a", "DECIMAL(4,2)").fits(LakeColumn.of(1, "a", "DECIMAL(20,2)")))
                .isTrue();
    }

    @Test
    void pathsJoinToTheFileAndItsSizesAreTheFilesOwn() throws IOException, SQLException {
        write("INTEGER", "1");
        String path = lake.rows(
                        "SELECT m.value || s.path || t.path || f.path FROM ducklake_metadata m, ducklake_schema s JOIN ducklake_table t USING (schema_id) JOIN ducklake_data_file f USING (table_id) WHERE m.key = 'data_path'")
                .get(0);
        assertThat(lake.rows("SELECT column_size_bytes FROM ducklake_file_column_stats"))
                .isEqualTo(Rows.select(
                        lake.duckDb,
                        "SELECT total_compressed_size FROM parquet_metadata(" + Quoting.literal(path) + ")"));
        byte[] file = Files.readAllBytes(Path.of(path));
        assertThat(lake.rows("SELECT file_size_bytes, footer_size FROM ducklake_data_file"))
                .containsExactly(file.length + "|"
                        + ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8));
    }

    @Test
    void eachChangeHasAKnownWordAndEachDefinitionAVersion() {
        LakeTable table = lake.catalog.commit(commit -> lake.create(commit, "t", "(SELECT 1 AS v)"));
        lake.commit(commit -> commit.definitions()
                .alter(table, table.change(table.columns().get(0).named("w"))));
        lake.commit(commit -> commit.definitions().createView("cdc", "a\"b", "FROM t"));
        lake.commit(commit -> {
            commit.definitions().dropView("cdc", "a\"b");
            commit.definitions().drop(table);
        });
        assertThat(
                        lake.rows(
                                "SELECT schema_version, changes_made FROM ducklake_snapshot JOIN ducklake_snapshot_changes USING (snapshot_id) WHERE snapshot_id > 0"))
                .containsExactly(
                        "1|created_schema:\"cdc\",created_table:\"cdc\".\"t\"",
                        "2|altered_table:2",
                        "3|created_view:\"cdc\".\"a\"\"b\"",
                        "4|dropped_view:3,dropped_table:2");
        assertThat(lake.rows("SELECT * FROM ducklake_schema_versions")).containsExactly("1|1|2", "2|2|2");
    }

    @Test
    void refusesUnknownTypesChangedTablesAndOtherVersions() {
        assertThatThrownBy(() -> LakeColumn.of(1, "v", "BIT")).hasMessageContaining("CAST it");
        LakeTable table = write("INTEGER");
        lake.commit(commit -> commit.definitions().alter(table, table.add("w", "DATE")));
        assertThatThrownBy(() -> lake.commit(commit -> lake.append(commit, table, "(SELECT 1 AS v)")))
                .hasMessageContaining("Another writer changed");
        lake.catalog.write(sql -> sql.update("UPDATE ducklake_metadata SET value = '1.1' WHERE key = 'version'"));
        assertThatThrownBy(() -> write("INTEGER")).hasMessageContaining("DuckLake 1.1");
        assertThat(lake.rows("SELECT max(snapshot_id) FROM ducklake_snapshot")).containsExactly("2");
    }

    @Test
    void timeNeverGoesBackwards() {
        lake.catalog.write(
                sql -> sql.update("UPDATE ducklake_snapshot SET snapshot_time = '2999-01-01 05:30:00.5+05:30'"));
        write("INTEGER");
        assertThat(lake.rows("SELECT snapshot_time FROM ducklake_snapshot WHERE snapshot_id = 1"))
                .containsExactly("2999-01-01 00:00:00.500000+00");
    }
}
