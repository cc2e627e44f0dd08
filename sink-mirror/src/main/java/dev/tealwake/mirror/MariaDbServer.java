package dev.tealwake.mirror;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.jdbc.Credentials;
import dev.tealwake.runtime.jdbc.MySqlConnector;
import dev.tealwake.runtime.jdbc.MySqlErrors;
import dev.tealwake.runtime.jdbc.MySqlUrl;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database on MariaDB or MySQL. */
final class MariaDbServer implements Server {
    private final MySqlUrl url;
    private final String database;
    private final Credentials credentials;

    MariaDbServer(String url, Credentials credentials) {
        this.url = MySqlUrl.parse(
                url,
                "jdbc:sqlserver://host;databaseName=Hire, jdbc:mariadb://host:3306/hire or jdbc:mysql://host:3306/hire");
        this.credentials = credentials;
        database = this.url.database();
    }

    @Override
    public String location() {
        return url.toString();
    }

    @Override
    public Dialect dialect() {
        return new MariaDbDialect(MariaDbDialect.Product.MARIADB, Integer.MAX_VALUE);
    }

    @Override
    public @Nullable Session open() throws SQLException {
        Connection connection = connectToServer();
        try {
            connection.setCatalog(database);
            return new JdbcSession(connection, dialect(connection));
        } catch (SQLException e) {
            connection.close();
            if (e.getErrorCode() == MySqlErrors.UNKNOWN_DATABASE) {
                return null;
            }
            throw e;
        }
    }

    @Override
    public void createDatabase() throws SQLException {
        try (Connection connection = connectToServer();
                Statement statement = connection.createStatement()) {
            statement.execute(dialect(connection).createDatabase(database));
        }
    }

    @Override
    public List<Finding> inspect() throws SQLException {
        try (Connection connection = connectToServer()) {
            return MariaDbCheck.run(new JdbcSession(connection, dialect(connection)), database);
        }
    }

    @Override
    public String remedy() {
        return "Check that the server is running, `url`, `user` and `password`, and the user's rights to the database";
    }

    private Connection connectToServer() throws SQLException {
        return new MySqlConnector(url, credentials).toServer();
    }

    private static Dialect dialect(Connection connection) throws SQLException {
        DatabaseMetaData server = connection.getMetaData();
        // Connector/J reports some MariaDB servers as 5.5.5, followed by the real version.
        Matcher mariaDb =
                Pattern.compile("(\\d+)\\.(\\d+)\\.[\\d-]+MariaDB").matcher(server.getDatabaseProductVersion());
        MariaDbDialect.Product product = !mariaDb.find()
                ? MariaDbDialect.Product.MYSQL
                : Integer.parseInt(mariaDb.group(1)) * 100 + Integer.parseInt(mariaDb.group(2)) < 1010
                        ? MariaDbDialect.Product.MARIADB_BEFORE_10_10
                        : MariaDbDialect.Product.MARIADB;
        try (Statement statement = connection.createStatement();
                ResultSet packet = statement.executeQuery("SELECT @@max_allowed_packet")) {
            packet.next();
            return new MariaDbDialect(product, packet.getLong(1));
        }
    }
}
