package dev.tealwake.mariadb;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.jdbc.Credentials;
import dev.tealwake.runtime.jdbc.MySqlConnector;
import dev.tealwake.runtime.jdbc.MySqlErrors;
import dev.tealwake.runtime.jdbc.MySqlUrl;
import dev.tealwake.runtime.jdbc.SqlMessage;
import dev.tealwake.runtime.source.UnreachableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one database.
 *
 * @param options the URL's parameters, by name in any letter case; they and the URL may hold secrets
 */
record Login(MySqlUrl url, Map<String, String> options, String user, String password) {
    static Login parse(String text) {
        MySqlUrl url = MySqlUrl.parse(text, "jdbc:mariadb://host:3306/database or jdbc:mysql://host:3306/database");
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String option : url.options().replaceFirst("^\\?", "").split("&", -1)) {
            String[] pair = option.split("=", 2);
            options.put(pair[0], pair.length > 1 ? pair[1] : "true");
        }
        return new Login(url, options, options.getOrDefault("user", ""), options.getOrDefault("password", ""));
    }

    /** Without the brackets of an IPv6 address. */
    String host() {
        return url.host().replaceAll("[\\[\\]]", "");
    }

    int port() {
        return url.port();
    }

    String database() {
        return url.database();
    }

    Login as(@Nullable String newUser, @Nullable String newPassword) {
        return new Login(url, options, requireNonNullElse(newUser, user), requireNonNullElse(newPassword, password));
    }

    /** A read-only session that shows what any other client's {@code SELECT} would. */
    Connection connect() throws SQLException {
        Map<String, String> settings = new HashMap<>();
        // The binary protocol: as text, a FLOAT is cut to six digits.
        settings.put("useServerPrepStmts", "true");
        // Connector/J would otherwise leave text in each column's own character set.
        settings.put("characterSetResults", "UTF-8");
        Connection connection = new MySqlConnector(url, new Credentials(user, password)).toDatabase(settings);
        try (Statement session = connection.createStatement()) {
            // The time-outs outlast any pause that back-pressure may cause.
            session.execute(
                    "SET SESSION time_zone = @@GLOBAL.time_zone, sql_select_limit = 18446744073709551615, sql_quote_show_create = 1,"
                            + " net_write_timeout = 86400, wait_timeout = 86400, lock_wait_timeout = 60, "
                            + (isMariaDb(connection) ? "max_statement_time" : "max_execution_time")
                            + " = 0, sql_mode = ''");
            session.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    static boolean isMariaDb(Connection connection) throws SQLException {
        return connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
    }

    boolean usesConnectorJ() {
        return url.usesConnectorJ();
    }

    PipelineException failure(SQLException e) {
        // The drivers' own errors have no number.
        boolean answered = e.getErrorCode() > 0 && !MySqlErrors.isGoingAway(e.getErrorCode());
        String remedy = switch (e.getErrorCode()) {
            case 1045, 1698 -> "Check `user` and `password`";
            case 1044 ->
                "Check the database's name in `url`, then run: "
                        + refusedAccount(e).reading(database());
            case MySqlErrors.UNKNOWN_DATABASE -> "Check the database's name in `url`";
            default ->
                answered
                        ? "Check the account, its rights and its limits on the server"
                        : "Check that the server is running, and `url`";
        };
        String message = "Cannot read " + this + ": " + SqlMessage.of(e) + ". " + remedy;
        return answered ? new PipelineException(message, e) : new UnreachableException(message, e);
    }

    /** The server's refusal names the account that it took the user for. */
    private Grants refusedAccount(SQLException e) {
        Matcher accountHost = Pattern.compile("'@'([^']*)'").matcher(SqlMessage.of(e));
        return new Grants(Sql.quote(user) + "@" + Sql.quote(accountHost.find() ? accountHost.group(1) : "%"));
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
