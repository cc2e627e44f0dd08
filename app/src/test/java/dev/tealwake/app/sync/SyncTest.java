package dev.tealwake.app.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.healthmarketscience.jackcess.ColumnBuilder;
import com.healthmarketscience.jackcess.CursorBuilder;
import com.healthmarketscience.jackcess.DataType;
import com.healthmarketscience.jackcess.Database;
import com.healthmarketscience.jackcess.DatabaseBuilder;
import com.healthmarketscience.jackcess.IndexBuilder;
import com.healthmarketscience.jackcess.Row;
import com.healthmarketscience.jackcess.Table;
import com.healthmarketscience.jackcess.TableBuilder;
import com.sun.net.httpserver.HttpServer;
import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.runtime.Tasks;
import dev.tealwake.runtime.pipeline.PipelineSettings;
import dev.tealwake.runtime.pipeline.RunOptions;
import dev.tealwake.runtime.topics.Cluster;
import dev.tealwake.runtime.topics.KafkaSettings;
import dev.tealwake.runtime.topics.Request;
import dev.tealwake.runtime.topics.TopicNames;
import dev.tealwake.testkit.Logs;
import dev.tealwake.testkit.Rows;
import dev.tealwake.testkit.TealwakeProcess;
import dev.tealwake.testkit.TestFolders;
import dev.tealwake.testkit.TestKafka;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From an Access file through a mirror to a shop, both on a MariaDB without a binlog. */
class SyncTest {
    private static final String PRODUCTS = "SELECT code, price, category FROM shop_products";
    private static final String LAST_LOG =
            "SELECT status, source_reachable + 0, products_withdrawn, message FROM shop_sync_log ORDER BY id DESC LIMIT 1";
    private static final List<String> LOOKUPS = List.of("Category", "SubCategory", "Item", "Sex", "Location");
    private static LocalServer server;

    private final String mirror = TestKafka.uniqueName("mirror");
    private final String shop = TestKafka.uniqueName("shop");
    private SyncFolder folder;
    private Cluster cluster;
    private boolean allowDeletes;

    private interface Edit {
        void apply(Database database) throws IOException;
    }

    @BeforeAll
    static void startServer() throws IOException {
        server = LocalServer.mariaDb(TestFolders.fresh("sync"), List.of());
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @BeforeEach
    void setUp(@TempDir Path path) throws IOException, SQLException {
        folder = new SyncFolder(path);
        createCatalogue();
        server.execute("", "CREATE DATABASE " + shop);
        server.execute(
                shop,
                Files.readString(
                        TestFolders.project().resolve("local-mariadb/src/main/resources/dev/tealwake/shop/shop.sql")));
        server.execute(shop, """
                CREATE USER %1$s IDENTIFIED BY 'p${a}#ss'; GRANT SELECT, INSERT, UPDATE ON %1$s.* TO %1$s""".formatted(shop));
        folder.env.putAll(Map.of(
                "ACCESS_DB_PATH",
                "hire.mdb",
                "SQL_EXPRESS_CONNECTION_STRING",
                server.url("") + "?user=admin&password=" + server.password(),
                "SQL_EXPRESS_DATABASE",
                mirror,
                "MYSQL_HOST",
                "127.0.0.1",
                "MYSQL_PORT",
                server.url("").replaceAll(".*:|/", ""),
                "MYSQL_USER",
                shop,
                "MYSQL_PASSWORD",
                "p${a}#ss",
                "MYSQL_DATABASE",
                shop));
    }

    @AfterEach
    void closeCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void runsBothLegsAndTheSecondEvenIfTheFirstFails() throws Exception {
        folder.env.put("SYNC_BATCH_SIZE", "1");
        sync(Mode.ALL, 0);
        assertThat(rows(shop, PRODUCTS)).containsExactly("CAPE|7.00|Category 1", "HAT|2.68|Category 1");

        edit(database -> {
            setPrice(database, 3.5);
            database.getTable("tblProduct").deleteRow(product(database, 2));
        });
        sync(Mode.ACCESS, 0);
        assertThat(rows(mirror, "SELECT strCode, _sync_is_deleted + 0 FROM tblProduct"))
                .containsExactly("CAPE|1", "HAT|0");
        assertThat(rows(shop, PRODUCTS)).contains("HAT|2.68|Category 1");

        Files.write(folder.path.resolve("hire.mdb"), new byte[8192]);
        assertThat(sync(Mode.ALL, 1)).contains("Compact and Repair");
        assertThat(rows(shop, PRODUCTS)).contains("HAT|3.50|Category 1");
        assertThat(rows(shop, LAST_LOG))
                .singleElement()
                .asString()
                .startsWith("success|1|1|")
                .contains("may be stale");
    }

    @Test
    void readsTheMirrorWithSelectOnSixTablesAndExitsWithTheHigherCode() throws Exception {
        sync(Mode.ACCESS, 0);
        server.execute(mirror, "CREATE USER " + mirror + " IDENTIFIED BY 'secret'");
        for (String table :
                Stream.concat(LOOKUPS.stream(), Stream.of("Product")).toList()) {
            server.execute(mirror, "GRANT SELECT ON tbl" + table + " TO " + mirror);
        }
        folder.env.put("SQL_EXPRESS_CONNECTION_STRING", server.url(mirror) + "?user=" + mirror + "&password=secret");
        sync(Mode.MYSQL, 0);
        assertThat(rows(shop, PRODUCTS)).hasSize(2);

        server.execute(shop, "DROP TABLE shop_products");
        assertThat(sync(Mode.ALL, 2)).contains("Access to the mirror: failed", "no table shop_products");
    }

    @Test
    void followsTheFilesInConfig() throws Exception {
        folder.env.put("ACCESS_SQL_EXCLUDE_TABLES", "TBLSEX, tmp*");
        folder.env.put("SYNC_SOFT_DELETE_ENABLED", "false");
        folder.config(
                "access-views.json",
                "{\"codes\": \"SELECT CONCAT('${', strCode, '}') AS code FROM tblProduct\", /* one */}");
        folder.config("table-overrides.json", "{\"tblNote\": [\"NoteID\"]}");
        folder.config(
                "product-sync-map.json",
                "{\"barcodeColumn\": \"strBarcode\", \"lookupJoins\": {\"gender\": {\"table\": \"\"}}}");
        assertThat(sync(Mode.ALL, 2))
                .contains(
                        "config/product-sync-map.json: barcodeColumn: tblProduct has no column strBarcode",
                        "strImagePath");
        assertThat(rows(mirror, "SELECT code FROM codes")).containsExactly("${CAPE}", "${HAT}");
        assertThat(rows(mirror, "SHOW TABLES")).doesNotContain("tblSex");
        assertThat(rows(mirror, "SHOW KEYS FROM tblNote"))
                .singleElement()
                .asString()
                .contains("PRIMARY", "NoteID");

        edit(database -> database.getTable("tblProduct").deleteRow(product(database, 2)));
        folder.config("table-overrides.json", "{}");
        folder.config("product-sync-map.json", """
                {"productTable": "TBLPRODUCT", "barcodeColumn": "strSize", "imageUrl1Column": "strDescription",
                 "lookupJoins": {"gender": {"table": "tblItem", "fromColumn": "refItemID", "keyColumn": "ItemID", "nameColumn": "strItem"}}}""");
        sync(Mode.ALL, 0);
        assertThat(rows(shop, "SELECT barcode, image_url_1, gender FROM shop_products"))
                .containsExactly("L|Opera cape|Item 1", "M|Top hat|Item 1");

        folder.config("table-overrides.json", "{\"tblNote\": \"ID\", \"tblNotes\": \"NoteID\"}");
        assertThat(sync(Mode.ACCESS, 2))
                .contains(
                        "config/table-overrides.json: tblNote names the column ID, but there are only: NoteID",
                        "config/table-overrides.json: the Access file has no table tblNotes");
    }

    @Test
    void writesOnlyTheLogRowInADryRunAndNoRowsForTheSchemaAlone() throws Exception {
        folder.env.put("SYNC_DRY_RUN", "true");
        server.execute(shop, "DROP TABLE shop_products");
        assertThat(sync(Mode.ALL, 0))
                .contains("mirror: access.tblProduct: 2 to insert", "shop: access.tblProduct: 2 to insert");
        assertThat(sync(Mode.SCHEMA_ONLY, 0)).contains("Would make", "tblProduct");
        assertThat(rows(shop, "SELECT message FROM shop_sync_log"))
                .singleElement()
                .asString()
                .startsWith("Dry run: 2 to insert");
        assertThat(rows("", "SHOW DATABASES")).doesNotContain(mirror);

        folder.env.remove("SYNC_DRY_RUN");
        sync(Mode.SCHEMA_ONLY, 0);
        assertThat(rows(mirror, "SELECT COUNT(*) FROM tblProduct")).containsExactly("0");
        assertThat(rows(shop, "SELECT id FROM shop_sync_log")).hasSize(1);
        assertThat(cluster).isNull();
    }

    @Test
    void postsTheLogRowOfAShopThatIsDownAndRetriesOnlyAsAllowed() throws Exception {
        List<String> posts = new CopyOnWriteArrayList<>();
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/log", exchange -> {
            posts.add(exchange.getRequestHeaders().getFirst("X-Shop-Sync-Key") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        site.start();
        try (ServerSocket down = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            Future<?> _ = Tasks.start("shop that hangs up", () -> {
                while (true) {
                    down.accept().close();
                }
            });
            folder.env.putAll(Map.of(
                    "MYSQL_PORT",
                    String.valueOf(down.getLocalPort()),
                    "SYNC_MAX_RETRIES",
                    "0",
                    "SHOP_SYNC_API_URL",
                    "http://127.0.0.1:" + site.getAddress().getPort() + "/log",
                    "SHOP_SYNC_API_KEY",
                    "key-7"));
            assertThat(sync(Mode.ALL, 1))
                    .contains("Access to the mirror: done")
                    .doesNotContain("trying again", "key-7");
        } finally {
            site.stop(0);
        }
        assertThat(posts).singleElement().asString().startsWith("key-7 ").contains("failed");
    }

    @Test
    void opensAnEncryptedFile() throws Exception {
        folder.env.put(
                "ACCESS_DB_PATH",
                TestFolders.shared("data/access/db2007-enc.accdb")
                        .toAbsolutePath()
                        .toString());
        assertThat(sync(Mode.SCHEMA_ONLY, 1)).contains("Set ACCESS_DB_PASSWORD");
        folder.env.put("ACCESS_DB_PASSWORD", "Test123");
        sync(Mode.SCHEMA_ONLY, 0);
        assertThat(rows(mirror, "SHOW TABLES")).contains("Table1");
    }

    @Test
    void holdsALargeDeleteUntilItIsAllowed() throws Exception {
        edit(database -> database.getTable("tblNote")
                .addRows(IntStream.range(0, 100)
                        .mapToObj(id -> new Object[] {id})
                        .toList()));
        sync(Mode.ACCESS, 0);
        edit(database -> {
            for (Row row : database.getTable("tblNote").stream().toList()) {
                database.getTable("tblNote").deleteRow(row);
            }
        });
        assertThat(sync(Mode.ACCESS, 1)).contains("run: tealwake sync --allow-deletes");
        allowDeletes = true;
        sync(Mode.ACCESS, 0);
        assertThat(rows(mirror, "SELECT SUM(_sync_is_deleted) FROM tblNote")).containsExactly("100");
    }

    @Test
    void runsAloneOnTheMachineAndLogsToADailyFile() throws Exception {
        try (MachineLock other = MachineLock.tryAcquire(MachineLock.file())) {
            assumeTrue(other != null, "a sync is running on this machine");
            assertThat(TealwakeProcess.run(folder.path, 3, "sync", "schema-only"))
                    .contains("Another sync");
        }
        folder.save();
        assertThat(TealwakeProcess.run(folder.path, 0, "sync")).contains("The mirror to the shop: done");
        assertThat(rows(shop, PRODUCTS)).hasSize(2);
        try (Stream<Path> logs = Files.list(folder.path.resolve("logs"))) {
            Path log = logs.findAny().orElseThrow();
            assertThat(log.getFileName().toString()).matches("sync-\\d{8}\\.log");
            assertThat(log)
                    .content(UTF_8)
                    .contains("The mirror to the shop: done")
                    .doesNotContain(server.password());
        }
    }

    private String sync(Mode mode, int exitCode) throws IOException {
        folder.save();
        try (Logs logs = new Logs()) {
            assertThat(new SyncRun(this::runOnSharedBroker, allowDeletes).run(folder.path, mode))
                    .as(logs::text)
                    .isEqualTo(exitCode);
            return logs.text();
        }
    }

    private List<String> runOnSharedBroker(PipelineSettings leg, List<Request> requests) {
        if (cluster == null) {
            cluster = new Cluster(new KafkaSettings(TestKafka.clientProperties(), new TopicNames(mirror), 1, false));
        }
        return LegRunner.start(
                        leg, requests, cluster, new RunOptions(true, false, "test", folder.path.resolve("scratch")))
                .await();
    }

    private static List<String> rows(String database, String query) throws SQLException {
        try (Connection connection = server.connect(database)) {
            return Rows.select(connection, query).stream().sorted().toList();
        }
    }

    private void createCatalogue() throws IOException {
        new DatabaseBuilder(folder.path.resolve("hire.mdb"))
                .setFileFormat(Database.FileFormat.V2003)
                .setAutoSync(false)
                .create()
                .close();
        edit(database -> {
            for (String lookup : LOOKUPS) {
                keyed(lookup)
                        .addColumn(new ColumnBuilder("str" + lookup, DataType.TEXT))
                        .addColumn(new ColumnBuilder("refCategoryID", DataType.LONG))
                        .toTable(database)
                        .addRow(1, lookup + " 1", 1);
            }
            TableBuilder builder = keyed("Product");
            Stream.of("strCode", "strDescription", "strSize", "strImagePath")
                    .forEach(name -> builder.addColumn(new ColumnBuilder(name, DataType.TEXT)));
            LOOKUPS.stream()
                    .skip(1)
                    .forEach(lookup -> builder.addColumn(new ColumnBuilder("ref" + lookup + "ID", DataType.LONG)));
            Table products = builder.addColumn(new ColumnBuilder("dblDailyRate", DataType.DOUBLE))
                    .addColumn(new ColumnBuilder("blnCameraReady", DataType.BOOLEAN))
                    .toTable(database);
            products.addRow(1, "HAT", "Top hat", "M", null, 1, 1, 1, 1, 2.675, true);
            products.addRow(2, "CAPE", "Opera cape", "L", null, 1, 1, 1, 1, 7.0, true);
            new TableBuilder("tblNote")
                    .addColumn(new ColumnBuilder("NoteID", DataType.LONG))
                    .toTable(database);
        });
    }

    private static TableBuilder keyed(String stem) {
        return new TableBuilder("tbl" + stem)
                .addColumn(new ColumnBuilder(stem + "ID", DataType.LONG))
                .addIndex(new IndexBuilder("PrimaryKey").addColumns(stem + "ID").setPrimaryKey());
    }

    private static Row product(Database database, int id) throws IOException {
        return CursorBuilder.findRow(database.getTable("tblProduct"), Map.of("ProductID", id));
    }

    private static void setPrice(Database database, double price) throws IOException {
        Row row = product(database, 1);
        row.put("dblDailyRate", price);
        database.getTable("tblProduct").updateRow(row);
    }

    private void edit(Edit edit) throws IOException {
        try (Database database = new DatabaseBuilder(folder.path.resolve("hire.mdb"))
                .setAutoSync(false)
                .open()) {
            edit.apply(database);
        }
    }

    @Test
    void aMirrorThatRefusesTheAccountWasReached() throws Exception {
        sync(Mode.ACCESS, 0);
        server.execute(mirror, "CREATE USER " + mirror + " IDENTIFIED BY 'secret' ACCOUNT LOCK");
        folder.env.put("SQL_EXPRESS_CONNECTION_STRING", server.url(mirror) + "?user=" + mirror + "&password=secret");
        sync(Mode.MYSQL, 1);
        assertThat(rows(shop, LAST_LOG)).singleElement().asString().startsWith("failed|1|");
    }

    @Test
    void aDryRunThatCannotReadTheMirrorStillLogs() throws Exception {
        folder.env.put("SYNC_DRY_RUN", "true");
        folder.env.put("SQL_EXPRESS_CONNECTION_STRING", server.url(mirror) + "?user=nobody&password=x");
        sync(Mode.MYSQL, 1);
        assertThat(rows(shop, LAST_LOG))
                .singleElement()
                .asString()
                .startsWith("failed|")
                .contains("Dry run");
    }
}
