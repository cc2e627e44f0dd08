package dev.tealwake.app;

import static dev.tealwake.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.healthmarketscience.jackcess.ColumnBuilder;
import com.healthmarketscience.jackcess.CursorBuilder;
import com.healthmarketscience.jackcess.DataType;
import com.healthmarketscience.jackcess.Database;
import com.healthmarketscience.jackcess.DatabaseBuilder;
import com.healthmarketscience.jackcess.Row;
import com.healthmarketscience.jackcess.Table;
import com.healthmarketscience.jackcess.TableBuilder;
import dev.tealwake.runtime.pipeline.Pipeline;
import dev.tealwake.runtime.pipeline.PipelineSettings;
import dev.tealwake.runtime.pipeline.RunOptions;
import dev.tealwake.runtime.pipeline.Verifier;
import dev.tealwake.testkit.Rows;
import dev.tealwake.testkit.TealwakeProcess;
import dev.tealwake.testkit.TestFolders;
import dev.tealwake.testkit.TestKafka;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An Access file feeds one shop through a mirror and its binlog, and another directly. */
class ShopChainTest {
    private static final String PRODUCTS =
            "SELECT sqlexpress_product_id, code, category, era, price, slug, is_visible + 0 FROM shop_products";
    private static final String LOG =
            "SELECT id, status, source_reachable + 0, products_upserted, products_withdrawn FROM shop_sync_log";

    @TempDir
    Path folder;

    private final String name = TestKafka.uniqueName("chain");
    private final String chained = name + "chained";
    private final String direct = name + "direct";

    @BeforeEach
    void createCatalogueAndShops() throws Exception {
        String tables = Files.readString(
                TestFolders.project().resolve("local-mariadb/src/main/resources/dev/tealwake/shop/shop.sql"));
        for (String shop : List.of(chained, direct)) {
            TestServer.get().execute("", "CREATE DATABASE " + shop);
            TestServer.get().execute(shop, tables);
        }
        try (Database database = DatabaseBuilder.create(
                Database.FileFormat.V2010, folder.resolve("hire.accdb").toFile())) {
            for (String stem : List.of("Category", "Item", "Sex", "Location")) {
                table(stem, text("str" + stem)).toTable(database).addRow(1, stem + " one");
            }
            table("SubCategory", text("strSubCategory"), number("refCategoryID"))
                    .toTable(database)
                    .addRow(1, "Gowns", 1);
            Table products = table(
                            "Product",
                            text("strCode"),
                            new ColumnBuilder("strDescription", DataType.MEMO),
                            number("refSubCategoryID"),
                            number("refItemID"),
                            number("refSexID"),
                            number("refLocationID"),
                            text("strSize"),
                            new ColumnBuilder("dblDailyRate", DataType.DOUBLE),
                            new ColumnBuilder("blnCameraReady", DataType.BOOLEAN),
                            text("strImagePath"))
                    .addIndex(DatabaseBuilder.newIndex("code")
                            .addColumns("strCode")
                            .setUnique())
                    .toTable(database);
            products.addRow(1, "G1", "Lamé gown", 1, 1, 1, 1, "M", 2.675, true, null);
            products.addRow(2, "H2", "Top hat", null, 1, 1, null, "L", 8.0, false, null);
            products.addRow(3, "C3", "Cape", 1, 1, 1, 1, "L", 9.0, true, null);
        }
    }

    @Test
    void bothShopsFollowTheFile() throws Exception {
        PipelineSettings settings = settings("""
        sources:
          NAMEfile: {type: access, path: hire.accdb, poll_interval: 100ms}
          NAMElog: {%s, include: ["tbl*"]}
        sinks:
          NAMEmirror: {%s, from: NAMEfile}
          NAMEchained: {%s, from: NAMElog}
          NAMEdirect: {%s, from: NAMEfile}
        """.formatted(
                        TestServer.source(name), sink("mirror", name), sink("shop", chained), sink("shop", direct)));
        assertThat(start(settings.only(List.of(name + "file", name + "mirror", direct)), true)
                        .await())
                .isEmpty();
        assertThat(start(settings.only(List.of(name + "log", chained)), true).await())
                .isEmpty();
        awaitBoth(
                "1|G1|Category one|Location one|2.68|1-g1-lame-gown|1",
                "2|H2|NULL|NULL|8.00|2-h2-top-hat|0",
                "3|C3|Category one|Location one|9.00|3-c3-cape|1");

        Pipeline pipeline = start(settings, false);
        try {
            edit(database -> {
                set(database.getTable("tblProduct"), 1, "dblDailyRate", 12.345);
                set(database.getTable("tblCategory"), 1, "strCategory", "Dresses");
                Table products = database.getTable("tblProduct");
                products.deleteRow(CursorBuilder.findRowByPrimaryKey(products, 3));
                // The mirror renames the old row's code to H2_removed.
                products.deleteRow(CursorBuilder.findRowByPrimaryKey(products, 2));
                products.addRow(4, "H2", "Bonnet", 1, 1, 1, 1, "S", 4.0, true, null);
            });

            awaitBoth(
                    "1|G1|Dresses|Location one|12.35|1-g1-lame-gown|1",
                    "3|C3|Category one|Location one|9.00|3-c3-cape|1",
                    "4|H2|Dresses|Location one|4.00|4-h2-bonnet|1");
        } finally {
            pipeline.drain();
            assertThat(pipeline.await()).isEmpty();
        }
        assertThat(query(name, "SELECT strCode FROM tblProduct WHERE _sync_is_deleted = 1"))
                .containsExactly("C3", "H2_removed");
        assertThat(new Verifier(settings, folder, Optional.empty()).verify(verdict -> {}))
                .satisfies(result -> {
                    assertThat(result.verdicts()).hasSize(18);
                    assertThat(result.differing()).isEmpty();
                    assertThat(result.problems()).isEmpty();
                });
    }

    @Test
    void theLogSaysWhichSourcesWereOutOfReach() throws Exception {
        String refused = name + "refused";
        TestServer.get()
                .execute(
                        "",
                        "CREATE DATABASE %1$s; CREATE TABLE %1$s.shop_products LIKE %2$s.shop_products; CREATE TABLE %1$s.shop_sync_log LIKE %2$s.shop_sync_log"
                                .formatted(refused, direct));
        // A socket that is bound but does not listen refuses connections.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            assertThat(start(
                                    settings("""
        sources:
          NAMEdirect: {type: access, path: gone.accdb}
          NAMEchained: {type: mariadb, url: "jdbc:mariadb://127.0.0.1:%s/hire", user: admin}
          NAMErefused: {type: mariadb, url: "%s", user: admin, password: wrong}
        sinks:
          NAMEshops: {%s}
        """.formatted(
                                                    closed.getLocalPort(),
                                                    TestServer.get().url(direct),
                                                    sink("shop", "{source}"))),
                                    true)
                            .await())
                    .hasSize(6);
        }
        assertThat(query(direct, LOG)).containsExactly("1|failed|0|0|0");
        assertThat(query(chained, LOG)).containsExactly("1|failed|0|0|0");
        assertThat(query(refused, LOG)).containsExactly("1|failed|1|0|0");
    }

    @Test
    void theCommandGoesOnAfterAKill() throws Exception {
        settings("""
        status: {port: 0}
        sources: {hire: {type: access, path: hire.accdb}}
        sinks: {shop: {%s}}
        """.formatted(sink("shop", direct)));
        try (TealwakeProcess killed = new TealwakeProcess(folder, "run")) {
            eventually(() -> assertThat(query(direct, LOG)).as(killed.output()).containsExactly("1|success|1|3|0"));
        }
        edit(database -> set(database.getTable("tblProduct"), 1, "dblDailyRate", 5.0));
        assertThat(TealwakeProcess.run(folder, 0, "run", "--once")).contains("1 upserted");
        assertThat(query(direct, "SELECT price FROM shop_products")).containsExactly("5.00", "8.00", "9.00");
    }

    private void awaitBoth(String... rows) {
        for (String shop : List.of(chained, direct)) {
            eventually(() -> assertThat(query(shop, PRODUCTS)).containsExactly(rows));
        }
    }

    private PipelineSettings settings(String yaml) throws IOException {
        return Settings.read(Files.writeString(folder.resolve("tealwake.yaml"), yaml.replace("NAME", name)))
                .pipeline();
    }

    private Pipeline start(PipelineSettings settings, boolean once) {
        return Pipeline.start(
                settings, TestKafka.cluster(), new RunOptions(once, false, "test", folder.resolve("scratch")));
    }

    /** Replaces the file, so that no poll sees half of the edits. */
    private void edit(ThrowingConsumer<Database> edits) throws IOException {
        Path draft = Files.copy(folder.resolve("hire.accdb"), folder.resolve("draft.accdb"));
        try (Database database = DatabaseBuilder.open(draft)) {
            edits.accept(database);
        }
        Files.move(draft, folder.resolve("hire.accdb"), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void set(Table table, int id, String column, Object value) throws IOException {
        Row row = CursorBuilder.findRowByPrimaryKey(table, id);
        row.put(column, value);
        table.updateRow(row);
    }

    private static String sink(String type, String database) throws IOException {
        return TestServer.source(database).replace("type: mariadb", "type: " + type);
    }

    private static List<String> query(String database, String sql) throws IOException, SQLException {
        try (Connection connection = TestServer.get().connect(database)) {
            return Rows.select(connection, sql);
        }
    }

    private static TableBuilder table(String stem, ColumnBuilder... columns) {
        return new TableBuilder("tbl" + stem)
                .addColumn(number(stem + "ID"))
                .addColumns(List.of(columns))
                .setPrimaryKey(stem + "ID");
    }

    private static ColumnBuilder text(String name) {
        return new ColumnBuilder(name, DataType.TEXT);
    }

    private static ColumnBuilder number(String name) {
        return new ColumnBuilder(name, DataType.LONG);
    }
}
