package dev.tealwake.shop;

import static dev.tealwake.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.sink.Sink;
import dev.tealwake.schemas.TableSchema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The main rules, from topics to the shop. */
class SyncingTest extends OnShop {
    @Test
    void joinsAndConvertsThenWritesOnlyWhatChangedAndOnlyItsOwnColumns() throws Exception {
        catalogue.put(
                1,
                "*Ab 1",
                "strDescription",
                "  Café d'été \\ 😀 ",
                "dblDailyRate",
                2.675,
                "strImagePath",
                "img\\1.jpg");
        catalogue.put(
                2,
                "B",
                "strDescription",
                null,
                "refSubCategoryID",
                9L,
                "refItemID",
                null,
                "strSize",
                " ",
                "dblDailyRate",
                null,
                "blnCameraReady",
                null);
        catalogue.put(3, "C", "blnCameraReady", 0L);
        catalogue.put(4, "D_removed2");
        catalogue.put(5, "E", "_sync_is_deleted", true);
        catalogue.put(6, "F");
        once();
        assertThat(shop.products(Field.COLUMNS.replace("is_visible", "is_visible + 0")
                        + ", image_url_1, image_url_2, image_url_3"))
                .containsExactly(
                        "1|*Ab 1|Café d'été \\ 😀|Dresses|Gowns|Gown|Female|1920s|*Ab 1|2.68|M|1-ab-1-cafe-dete--|1|img\\1.jpg|NULL|NULL",
                        "2|B||NULL|NULL|NULL|Female|1920s|B|NULL|NULL|2-b-|0|NULL|NULL|NULL",
                        "3|C|Red gown|Dresses|Gowns|Gown|Female|1920s|C|10.00|M|3-c-red-gown|0|NULL|NULL|NULL",
                        "6|F|Red gown|Dresses|Gowns|Gown|Female|1920s|F|10.00|M|6-f-red-gown|1|NULL|NULL|NULL");
        assertThat(shop.products("abs(timestampdiff(MINUTE, synced_at, utc_timestamp())) < 5"))
                .containsOnly("1");

        shop.execute("""
        UPDATE shop_products SET is_featured = 1, featured_sort = 7, web_copy = 'copy', web_notes = 'notes',
          image_url_1 = 'one', image_url_2 = 'two', synced_at = '2001-01-01';
        UPDATE shop_products SET price = 99, era = NULL WHERE code = 'F'""");
        List<String> webOwned =
                shop.products("id, is_featured, featured_sort, web_copy, web_notes, image_url_1, image_url_2");
        catalogue.put(3, "C", "blnCameraReady", 0L, "strDescription", "RED gown", "strImagePath", "new.jpg");
        once();
        assertThat(shop.products("code, description, price, era, synced_at > '2001-01-01'"))
                .containsExactly(
                        "*Ab 1|Café d'été \\ 😀|2.68|1920s|0",
                        "B||NULL|1920s|0",
                        "C|RED gown|10.00|1920s|1",
                        "F|Red gown|10.00|1920s|1");
        assertThat(shop.products("id, is_featured, featured_sort, web_copy, web_notes, image_url_1, image_url_2"))
                .isEqualTo(webOwned);
        assertThat(
                        shop.log(
                                "status, source_reachable + 0, products_upserted, products_withdrawn, run_started_at <= run_finished_at"))
                .containsExactly("1|success|1|4|2|1", "2|success|1|2|2|1");
    }

    @Test
    void followsLookupsLiveWithoutHalfJoinedValuesAndLogsOnceAMinute() throws Exception {
        catalogue.put(1, "A");
        catalogue.put(2, "B");
        shop.watch("code, category, sub_category");
        pipeline.start();
        await("code, category", "A|Dresses", "B|Dresses");
        eventually(() -> assertThat(shop.log("status, products_upserted")).containsExactly("1|success|2"));

        catalogue.source.put("tblCategory", 1L, "Frocks", false);
        await("code, category", "A|Frocks", "B|Frocks");
        catalogue.source.transaction(() -> {
            catalogue.put(2, "B", "refSubCategoryID", 2L);
            catalogue.source.put("tblSubCategory", 2L, "Caps", 2L);
            catalogue.source.put("tblCategory", 2L, "Hats", false);
        });
        await("code, category", "A|Frocks", "B|Hats");
        assertThat(shop.written())
                .containsExactly(
                        "A|Dresses|Gowns", "A|Frocks|Gowns", "B|Dresses|Gowns", "B|Frocks|Gowns", "B|Hats|Caps");

        catalogue.source.put("tblCategory", 2L, "Hats", true);
        catalogue.source.delete("tblSubCategory", 1L);
        await("code, category, sub_category", "A|NULL|NULL", "B|NULL|Caps");
        catalogue.put(1, "A", "blnCameraReady", 0L);
        await("code, is_visible + 0", "A|0", "B|1");
        assertThat(shop.log("status")).hasSize(1);
    }

    @Test
    void theHolderKeepsACodeAndTheOtherWaitsUntilItIsFree() throws Exception {
        String longCode = "L".repeat(32);
        shop.execute(
                "INSERT INTO shop_products (sqlexpress_product_id, code, description, web_copy) VALUES (2, 'ab', '', 'kept')");
        catalogue.put(1, "AB");
        catalogue.put(2, "ab");
        catalogue.put(3, null);
        catalogue.put(4, "  ");
        catalogue.put(5, longCode + "1");
        catalogue.put(6, longCode + "2");
        catalogue.put(7, "e");
        catalogue.put(8, "É");
        pipeline.start();
        await("sqlexpress_product_id, code", "2|ab", "3|", "5|" + longCode, "7|e");
        eventually(() -> assertThat(setAside())
                .containsExactly(
                        "1: product 2 has the same code",
                        "4: product 3 has the same code",
                        "6: product 5 has the same code",
                        "8: product 7 has the same code"));

        catalogue.put(2, "Z");
        catalogue.delete(3);
        catalogue.put(5, longCode + "1", "_sync_is_deleted", true);
        catalogue.put(7, "E");
        await(
                "sqlexpress_product_id, code, web_copy",
                "1|AB|kept",
                "2|Z|NULL",
                "4||NULL",
                "6|" + longCode + "|NULL",
                "7|E|NULL");
        eventually(() -> assertThat(setAside()).containsExactly("8: product 7 has the same code"));

        catalogue.source.transaction(() -> {
            catalogue.put(1, "Z");
            catalogue.put(2, "AB");
        });
        await(
                "sqlexpress_product_id, code, web_copy",
                "2|AB|kept",
                "1|Z|NULL",
                "4||NULL",
                "6|" + longCode + "|NULL",
                "7|E|NULL");
    }

    @Test
    void aProductThatTheShopRefusesIsSetAsideAndChangesNoOtherRow() throws Exception {
        shop.execute("""
        ALTER TABLE shop_products ADD UNIQUE KEY one_size (size), MODIFY item VARCHAR(128) CHARACTER SET latin1;
        INSERT INTO shop_products (sqlexpress_product_id, code, description, size) VALUES (NULL, 'OWN', 'theirs', 'M'), (2, 'B', '', 'S'), (3, 'C', '', 'L'), (8, 'H', '', NULL)""");
        catalogue.source.put("tblItem", 2L, "帽子", false);
        catalogue.put(1, "A");
        catalogue.put(2, "B", "strSize", "L");
        catalogue.put(3, "C", "strSize", "XL");
        catalogue.put(4, "D", "strSize", null, "dblDailyRate", 1e12);
        catalogue.put(5, "E", "strSize", null, "dblDailyRate", Double.NaN);
        catalogue.put(6, "F", "strSize", null, "strDescription", "x".repeat(5 << 20));
        catalogue.put(7, "G", "strSize", null);
        catalogue.put(8, "H", "strSize", null, "refItemID", 2L);
        once();
        assertThat(shop.products("code, size, description"))
                .containsExactly("B|L|Red gown", "C|XL|Red gown", "G|NULL|Red gown", "H|NULL|", "OWN|M|theirs");
        assertThat(setAside())
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("1: another row").contains("one_size"),
                        row -> assertThat(row).startsWith("4: the shop refused its value for 'price'"),
                        row -> assertThat(row).isEqualTo("5: its price is not a number"),
                        row -> assertThat(row).startsWith("6: its description is too long"),
                        row -> assertThat(row).startsWith("8: the shop refused"));
        assertThat(report().setAside().counts()).isEqualTo(Map.of("tblProduct", 5L));
    }

    @Test
    void checkNamesTheMissingRightsAndColumns() throws Exception {
        Sink sink = pipeline.settings().sinks().get(0).sink();
        assertThat(sink.check("any", List.of())).isEmpty();
        shop.execute(
                "REVOKE UPDATE ON shop_products FROM %1$s; GRANT SELECT ON shop_sync_log TO %1$s; REVOKE INSERT ON shop_sync_log FROM %1$s"
                        .formatted(shop.name));
        List<Finding> findings = sink.check(
                "any",
                List.of(new TableSchema(
                        "TBLITEM",
                        List.of(TestCatalogue.number("itemid"), TestCatalogue.text("Name")),
                        List.of("itemid"),
                        null)));
        assertThat(findings)
                .allMatch(Finding::isProblem)
                .extracting(Finding::text)
                .hasSize(8)
                .contains(
                        "catalogue.joins.item.name: TBLITEM has no column strItem. It has: itemid, Name",
                        "catalogue.table: the source publishes no table tblProduct. It has: TBLITEM",
                        "The user lacks rights to shop_products. Run: GRANT SELECT, INSERT, UPDATE ON `%1$s`.shop_products TO '%1$s'@'%%'"
                                .formatted(shop.name),
                        "The user lacks rights to shop_sync_log. Run: GRANT INSERT ON `%1$s`.shop_sync_log TO '%1$s'@'%%'"
                                .formatted(shop.name));
        assertThat(shop.log("status")).isEmpty();
    }

    @Test
    void prefersTls() throws Exception {
        // The server's own address, in a spelling that is not taken for loopback.
        String url = shop.server.url(shop.name).replace("127.0.0.1", "127.1");
        try (ShopConnection connection = new ShopServer(url, shop.name, "secret").connect()) {
            assertThat(connection.query("SHOW STATUS LIKE 'Ssl_version'", List.of(), row -> row.getString(2)))
                    .singleElement()
                    .asString()
                    .startsWith("TLS");
        }
    }
}
