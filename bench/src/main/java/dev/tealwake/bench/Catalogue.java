package dev.tealwake.bench;

import java.io.IOException;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A product catalogue in MariaDB, and a copy of it that some contestant keeps. Change n gives one product the price n + 1. */
final class Catalogue implements Latency.Feed, AutoCloseable {
    static final String PRODUCTS = "tblProduct";
    static final List<String> TABLES =
            List.of(PRODUCTS, "tblCategory", "tblSubCategory", "tblItem", "tblSex", "tblLocation");

    private static final String PLAIN =
            "ProductID, strCode, strDescription, refSubCategoryID, refItemID, refSexID, refLocationID, strSize, dblDailyRate, blnCameraReady, strImagePath";

    /** How a target holds the products: queries for one's price, and for checksums of the source and the target. */
    enum Layout {
        SHOP(
                "SELECT price FROM shop_products WHERE code = 'P%d'",
                checksum(
                        "ProductID, strCode, strDescription, strCategory, strSubCategory, strItem, strSex, strLocation, strSize, round(dblDailyRate), blnCameraReady",
                        "tblProduct JOIN tblSubCategory ON SubCategoryID = refSubCategoryID JOIN tblCategory ON CategoryID = refCategoryID"
                                + " JOIN tblItem ON ItemID = refItemID JOIN tblSex ON SexID = refSexID JOIN tblLocation ON LocationID = refLocationID"),
                checksum(
                        "sqlexpress_product_id, code, description, category, sub_category, item, gender, era, size, round(price), is_visible",
                        "shop_products")),
        COPY(
                "SELECT dblDailyRate FROM tblProduct WHERE ProductID = %d",
                checksum(PLAIN, PRODUCTS), checksum(PLAIN, PRODUCTS));

        private final String price;
        private final String expected;
        private final String actual;

        Layout(String price, String expected, String actual) {
            this.price = price;
            this.expected = expected;
            this.actual = actual;
        }
    }

    private final int products;
    private final Layout layout;
    private final Schema source;
    private final Schema target;
    private final Connection writer;
    private final Connection reader;

    Catalogue(Rig rig, Layout layout) throws IOException, SQLException {
        this.layout = layout;
        products = rig.effort().size(100_000);
        String name = "catalogue_" + layout.name().toLowerCase(Locale.ROOT);
        source = rig.source(name).empty().fill("catalogue", products);
        target = rig.target(name);
        if (layout == Layout.SHOP) {
            target.fill("/dev/tealwake/shop/shop", 0);
        }
        writer = source.connect();
        reader = target.connect();
    }

    int products() {
        return products;
    }

    Schema source() {
        return source;
    }

    Schema target() {
        return target;
    }

    int productOf(int change) {
        return (int) (1 + change * 15_485_863L % products);
    }

    @Override
    public long commit(int n) throws SQLException {
        long now = System.nanoTime();
        try (Statement statement = writer.createStatement()) {
            statement.execute("UPDATE tblProduct SET dblDailyRate = " + (n + 1) + " WHERE ProductID = " + productOf(n));
        }
        return now;
    }

    @Override
    public boolean shows(int n) throws SQLException {
        return Sql.number(reader, String.format(Locale.ROOT, layout.price, productOf(n))) > n;
    }

    /** Waits until the target holds what the source does. */
    void awaitEqual(Contestant running) throws Exception {
        List<BigInteger> expected = Sql.numbers(writer, layout.expected);
        running.await(
                Duration.ofMillis(500), () -> Sql.numbers(reader, layout.actual).equals(expected));
    }

    void requireEqual() throws SQLException {
        if (!Sql.numbers(reader, layout.actual).equals(Sql.numbers(writer, layout.expected))) {
            throw new IllegalStateException("The target does not hold the catalogue");
        }
    }

    @Override
    public void close() throws SQLException {
        writer.close();
        reader.close();
    }

    private static String checksum(String columns, String from) {
        return "SELECT count(*), sum(crc32(concat_ws('|', " + columns + "))) FROM " + from;
    }
}
