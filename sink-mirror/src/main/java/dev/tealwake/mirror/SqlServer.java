package dev.tealwake.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.jdbc.Credentials;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A schema in a SQL Server database. */
final class SqlServer implements Server {
    static final String PREFIX = "jdbc:sqlserver://";

    private static final Pattern ADDRESS = Pattern.compile("([^\\\\:;]*)(?:\\\\([^:;]+))?(?::(\\d{1,5}))?(?=;|$)");
    private static final Pattern OPTION = Pattern.compile(";\\s*([^=;]+?)\\s*=\\s*(?:\\{((?:[^}]|}})*)}|([^;]*))");
    private static final int CANNOT_OPEN_DATABASE = 4060;

    private final String url;
    private final Credentials credentials;
    private final SqlServerDialect dialect;
    private final String database;
    private final String location;

    SqlServer(String url, Credentials credentials, String schema) {
        this.url = url;
        this.credentials = credentials;
        dialect = new SqlServerDialect(schema);
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Matcher option = OPTION.matcher(url); option.find(); ) {
            String braced = option.group(2);
            options.put(option.group(1), braced == null ? option.group(3).strip() : braced.replace("}}", "}"));
        }
        Matcher address = ADDRESS.matcher(url.substring(PREFIX.length()));
        database = options.getOrDefault("databaseName", options.getOrDefault("database", ""));
        if (!address.lookingAt() || address.group(1).contains("@") || database.isEmpty()) {
            throw new IllegalArgumentException(
                    "must name a server and a database, as in jdbc:sqlserver://host:1433;databaseName=Hire");
        }
        String instance = options.getOrDefault("instanceName", address.group(2));
        String port = options.getOrDefault("portNumber", options.getOrDefault("port", address.group(3)));
        // A port wins over an instance's name, as in the driver.
        location = options.getOrDefault("serverName", address.group(1))
                + (port == null && instance != null ? "\\" + instance : ":" + requireNonNullElse(port, "1433"))
                + "/" + database + "/" + schema;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public @Nullable Session open() throws SQLException {
        try {
            return new JdbcSession(connectTo(database), dialect);
        } catch (SQLException e) {
            // The error is the same for a database that is missing and one that the user may not open.
            if (e.getErrorCode() != CANNOT_OPEN_DATABASE) {
                throw e;
            }
            try (Session master = new JdbcSession(connectTo("master"), dialect)) {
                if (master.exists(dialect.catalog().findDatabase(database))) {
                    throw e;
                }
                return null;
            }
        }
    }

    @Override
    public void createDatabase() throws SQLException {
        try (Connection master = connectTo("master");
                Statement statement = master.createStatement()) {
            statement.execute(dialect.createDatabase(database));
        }
    }

    @Override
    public List<Finding> inspect() throws SQLException {
        try (Session session = open()) {
            if (session != null) {
                return SqlServerCheck.inDatabase(session, database);
            }
        }
        try (Session master = new JdbcSession(connectTo("master"), dialect)) {
            return SqlServerCheck.withoutDatabase(master);
        }
    }

    @Override
    public String remedy() {
        return "Check `url`, `user` and `password`, and that TCP/IP is switched on, which on a new SQL Server Express"
                + " it is not. A self-signed certificate needs trustServerCertificate=true in `url`";
    }

    private Connection connectTo(String name) throws SQLException {
        return credentials.connect(url, Map.of("databaseName", name));
    }
}
