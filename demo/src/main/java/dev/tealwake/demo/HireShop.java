package dev.tealwake.demo;

import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.runtime.Deadline;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A costume-hire business, whose prices go from an Access file to a mirror, and from the mirror's log to a web shop. */
final class HireShop implements Scene {
    static final String TABLES = "/dev/tealwake/shop/shop.sql";

    private static final int PRICES_IN_A_BATCH = 20;

    private record Edit(String code, BigDecimal price, Deadline saved) {}

    private final HireCatalogue catalogue;
    private final Connection shop;
    private final Random random = new Random();
    private @Nullable Edit underWay;
    private Deadline nextEdit = Deadline.now();

    HireShop(LocalServer server, Path folder) throws IOException, SQLException {
        catalogue = new HireCatalogue(folder.resolve("hire.accdb"));
        server.execute("", "CREATE DATABASE IF NOT EXISTS shop");
        server.execute("shop", DemoFolder.resource(TABLES));
        shop = server.connect("shop");
    }

    @Override
    public List<List<String>> legs() {
        return List.of(List.of("hire", "mirror"), List.of("hire_mirror", "shop"));
    }

    @Override
    public void change() throws IOException {
        System.out.println(PRICES_IN_A_BATCH + " prices are changed in the Access file.");
        for (int i = 0; i < PRICES_IN_A_BATCH; i++) {
            edit();
        }
    }

    @Override
    public List<String> conclude() throws IOException, SQLException {
        Map<String, BigDecimal> expected = catalogue.prices();
        if (!shopPrices().equals(expected)) {
            return List.of("The shop's prices differ from those in the Access file");
        }
        System.out.println("shop_products: all " + expected.size() + " prices are those in the Access file");
        return List.of();
    }

    @Override
    public void tick() throws IOException, SQLException {
        Edit edit = underWay;
        if (edit == null && nextEdit.hasPassed() && !shopPrices().isEmpty()) {
            underWay = edit();
            System.out.println("hire.accdb: " + underWay.code() + " is saved at " + underWay.price());
        } else if (edit != null
                && edit.price().compareTo(shopPrices().getOrDefault(edit.code(), BigDecimal.ZERO)) == 0) {
            System.out.printf(
                    Locale.ROOT,
                    "shop_products: %s now costs %s, %.1f s after it was saved%n",
                    edit.code(),
                    edit.price(),
                    edit.saved().elapsed().toMillis() / 1000.0);
            underWay = null;
            nextEdit = Deadline.after(Duration.ofSeconds(3));
        }
    }

    @Override
    public List<String> thingsToTry() {
        return List.of();
    }

    @Override
    public void close() throws SQLException {
        shop.close();
    }

    private Edit edit() throws IOException {
        BigDecimal price = BigDecimal.valueOf(random.nextInt(500, 9500), 2);
        String code = catalogue.setPrice(1 + random.nextInt(HireCatalogue.PRODUCTS), price);
        return new Edit(code, price, Deadline.now());
    }

    private Map<String, BigDecimal> shopPrices() throws SQLException {
        Map<String, BigDecimal> prices = new HashMap<>();
        try (Statement statement = shop.createStatement();
                ResultSet result = statement.executeQuery("SELECT code, price FROM shop_products")) {
            while (result.next()) {
                prices.put(result.getString(1), result.getBigDecimal(2));
            }
        }
        return prices;
    }
}
