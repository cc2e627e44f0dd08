package dev.tealwake.shop;

import dev.tealwake.runtime.jdbc.Credentials;
import dev.tealwake.runtime.jdbc.MySqlConnector;
import dev.tealwake.runtime.jdbc.MySqlUrl;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shop's database, on MySQL or MariaDB. */
final class ShopServer {

    private final MySqlUrl url;
    private final Credentials credentials;

    /** Either credential may instead be in the URL. */
    ShopServer(String url, @Nullable String user, @Nullable String password) {
        this.url = parse(url);
        credentials = new Credentials(user, password);
    }

    /** The URL, if it can be used. */
    static String checked(String url) {
        return parse(url).text();
    }

    String database() {
        return url.database();
    }

    String location() {
        return url + ".shop_products";
    }

    ShopConnection connect() {
        try {
            return new ShopConnection(
                    new MySqlConnector(url, credentials).toDatabase(Map.of("socketTimeout", "120000")));
        } catch (SQLException e) {
            throw ShopFailure.of(e);
        }
    }

    private static MySqlUrl parse(String url) {
        return MySqlUrl.parse(url, "jdbc:mysql://host:3306/shop or jdbc:mariadb://host:3306/shop");
    }
}
