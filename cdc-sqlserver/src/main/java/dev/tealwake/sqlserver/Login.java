package dev.tealwake.sqlserver;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.jdbc.Credentials;
import dev.tealwake.runtime.source.UnreachableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to reach one database. The driver reads the URL, which may hold secrets. */
final class Login implements Server {
    static final String EXAMPLE = "jdbc:sqlserver://host:1433;databaseName=Hire";

    private final SQLServerDriver driver = new SQLServerDriver();
    private final String url;
    private final Credentials credentials;
    private final Map<String, String> options = new HashMap<>();

    Login(String url, @Nullable String user, @Nullable String password) {
        this.url = url;
        credentials = new Credentials(user, password);
        IllegalArgumentException malformed =
                new IllegalArgumentException("must name a server and a database, as in " + EXAMPLE);
        try {
            Stream.of(driver.getPropertyInfo(url, new Properties()))
                    .forEach(option -> options.put(option.name, option.value));
        } catch (SQLException e) {
            // The driver's message may quote the URL.
            throw malformed;
        }
        if (option("databaseName").isEmpty()
                || option("serverName").contains("@")
                || !option("portNumber").matches("\\d{1,5}")) {
            throw malformed;
        }
    }

    @Override
    public Connection connect() throws SQLException {
        try {
            return credentials.connect(url, Map.of());
        } catch (SQLException e) {
            String message = "Cannot connect to " + location() + ": " + e.getMessage() + ". " + remedy(e);
            // Only a server's own errors have a number.
            throw e.getErrorCode() == 0 ? new UnreachableException(message) : new PipelineException(message);
        }
    }

    /** A port wins over an instance's name, as in the driver. */
    @Override
    public String location() {
        return option("serverName")
                + (usesBrowser() ? "\\" + option("instanceName").toUpperCase(Locale.ROOT) : ":" + option("portNumber"))
                + "/" + option("databaseName");
    }

    private String remedy(SQLException e) {
        String message = String.valueOf(e.getMessage());
        if (e.getErrorCode() == 4060) {
            return "Check databaseName in `url`, and that the login has a user in that database";
        }
        if (message.contains("PKIX") || message.contains("certificate")) {
            return "A self-signed certificate needs trustServerCertificate=true, or serverCertificate=FILE, in `url`";
        }
        if (Boolean.parseBoolean(option("integratedSecurity")) && !"08S01".equals(e.getSQLState())) {
            return "A trusted connection needs mssql-jdbc_auth-" + driver.getMajorVersion() + "."
                    + driver.getMinorVersion()
                    + ".*.dll on the PATH on Windows, or authenticationScheme=JavaKerberos in `url`, and a login for this account";
        }
        if (e.getErrorCode() == 18456) {
            return "Check `user` and `password`, and that the server allows SQL Server authentication";
        }
        if (e.getErrorCode() != 0) {
            return "Check the login's state and rights on the server";
        }
        return "Check `url`, and that TCP/IP is switched on in SQL Server Configuration Manager, which on a new Express it is not"
                + (usesBrowser()
                        ? ". A named instance also needs the SQL Server Browser service and UDP port 1434, or else its port in `url`"
                        : "");
    }

    private boolean usesBrowser() {
        return option("portNumber").equals("1433") && !option("instanceName").isEmpty();
    }

    private String option(String name) {
        return requireNonNullElse(options.get(name), "");
    }
}
