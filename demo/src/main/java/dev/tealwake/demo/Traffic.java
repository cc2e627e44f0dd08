package dev.tealwake.demo;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Signal;
import dev.tealwake.runtime.jdbc.Credentials;
import dev.tealwake.runtime.jdbc.MySqlConnector;
import dev.tealwake.runtime.jdbc.MySqlUrl;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Random;

/**
 * The compose file's {@code traffic} service. It fills servers that others have started with the demo's data, and then
 * places orders and changes prices until it is stopped.
 */
public final class Traffic {
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final int ORDERS_PER_PRICE = 6;
    private static final String REPEAT_AN_ORDER = """
  START TRANSACTION;
  SET @earlier = 1 + floor(rand() * 10000);
  INSERT INTO orders (customer_id, status, ordered_at) SELECT customer_id, 'open', now() FROM orders WHERE id = @earlier;
  SET @placed = last_insert_id();
  INSERT INTO order_line SELECT @placed, line, product_id, quantity, unit_price FROM order_line WHERE order_id = @earlier;
  UPDATE orders SET status = 'shipped' WHERE id = @placed - 10;
  COMMIT""";

    private Traffic() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Signal stop = new Signal();
        Signal stopped = new Signal();
        // The Access file must not be left half saved.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.raise();
            stopped.await(Duration.ofSeconds(8));
        }));
        try (Connection merchant = connect("MARIADB_URL", "root")) {
            execute(merchant, DemoFolder.resource("merchant.sql").replace("{merchant}", "acme"));
            try (Connection shop = connect("SHOP_URL", "shop")) {
                execute(shop, DemoFolder.resource(HireShop.TABLES));
            }
            // Last, since the file tells the health check that the data is there.
            run(merchant, new HireCatalogue(Path.of("catalogue", "hire.accdb")), stop);
        } finally {
            stopped.raise();
        }
    }

    private static void run(Connection merchant, HireCatalogue catalogue, Signal stop)
            throws IOException, SQLException {
        Random random = new Random();
        for (int orders = 1; !stop.await(PAUSE); orders++) {
            execute(merchant, REPEAT_AN_ORDER);
            if (orders % ORDERS_PER_PRICE == 0) {
                BigDecimal price = BigDecimal.valueOf(random.nextInt(500, 9500), 2);
                System.out.println(catalogue.setPrice(1 + random.nextInt(HireCatalogue.PRODUCTS), price)
                        + " is saved at " + price);
            }
        }
    }

    private static Connection connect(String urlVariable, String user) throws SQLException {
        return new MySqlConnector(
                        MySqlUrl.parse(variable(urlVariable), "jdbc:mariadb://host:3306/database"),
                        new Credentials(user, variable("PASSWORD")))
                .toDatabase(Map.of("allowMultiQueries", "true"));
    }

    private static String variable(String name) {
        return requireNonNull(System.getenv(name), name + " is not set");
    }

    private static void execute(Connection connection, String script) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(script.strip());
        }
    }
}
