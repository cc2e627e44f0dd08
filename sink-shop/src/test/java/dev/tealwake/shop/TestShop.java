package dev.tealwake.shop;

import static dev.tealwake.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.testkit.Rows;
import dev.tealwake.testkit.TestKafka;
import dev.tealwake.testkit.TestServers;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A shop on a real server, with a user who has only the documented rights. */
final class TestShop {
    final LocalServer server;
    final String name = TestKafka.uniqueName("shop");

    TestShop(LocalServer server) throws IOException, SQLException {
        this.server = server;
        server.execute("", "CREATE DATABASE " + name);
        try (InputStream tables = TestShop.class.getResourceAsStream("shop.sql")) {
            execute(new String(tables.readAllBytes(), UTF_8));
        }
        execute("""
        CREATE USER %1$s IDENTIFIED BY 'secret';
        GRANT SELECT, INSERT, UPDATE ON shop_products TO %1$s;
        GRANT INSERT ON shop_sync_log TO %1$s""".formatted(name));
    }

    static LocalServer mariaDb() throws IOException {
        return TestServers.mariaDb(
                Stream.concat(TestServers.AWKWARD.stream(), Stream.of("--ssl")).toList());
    }

    static LocalServer mySql() throws IOException {
        return TestServers.mySql(TestServers.AWKWARD);
    }

    Map<String, Object> settings() {
        return Map.of("url", server.url(name), "user", name, "password", "secret");
    }

    void execute(String script) throws SQLException {
        server.execute(name, script);
    }

    List<String> query(String sql) throws SQLException {
        try (Connection connection = server.connect(name)) {
            return Rows.select(connection, sql);
        }
    }

    List<String> products(String columns) throws SQLException {
        return query("SELECT " + columns + " FROM shop_products");
    }

    /** The rows of the log, oldest first, each after its number. */
    List<String> log(String columns) throws SQLException {
        return query("SELECT id, " + columns + " FROM shop_sync_log");
    }

    /** From now on, notes each value of these columns that is written. */
    void watch(String columns) throws SQLException {
        String values = "CONCAT_WS('|', " + columns.replaceAll("\\w+", "NEW.$0") + ")";
        execute("""
        CREATE TABLE written (line TEXT);
        CREATE TRIGGER inserted AFTER INSERT ON shop_products FOR EACH ROW INSERT INTO written VALUES (%1$s);
        CREATE TRIGGER updated AFTER UPDATE ON shop_products FOR EACH ROW INSERT INTO written VALUES (%1$s)""".formatted(values));
    }

    List<String> written() throws SQLException {
        return query("SELECT line FROM written");
    }

    /** Holds up any update of a product until the connection rolls back or closes. */
    Connection lockProducts() throws SQLException {
        Connection blocker = server.connect(name);
        blocker.setAutoCommit(false);
        Rows.select(blocker, "SELECT id FROM shop_products FOR UPDATE");
        return blocker;
    }

    boolean hasBlockedWrite() throws SQLException {
        return !query(
                        "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'UPDATE shop_products%'")
                .isEmpty();
    }

    void awaitBlockedWrite() {
        eventually(() -> assertThat(hasBlockedWrite()).isTrue());
    }

    /** Ends the sink's connections, as a restart of the server would. One that is listed may end before it is killed. */
    void hangUp() {
        eventually(() -> {
            for (String id : query("SELECT id FROM information_schema.processlist WHERE user = '" + name + "'")) {
                execute("KILL " + id);
            }
        });
    }
}
