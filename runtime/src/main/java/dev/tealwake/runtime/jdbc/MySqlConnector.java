package dev.tealwake.runtime.jdbc;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;

/** Connects to MariaDB or MySQL, with TLS if the server offers it and the URL does not say otherwise. */
public record MySqlConnector(MySqlUrl url, Credentials credentials) {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[::1]");
    private static final Pattern TLS_OPTION = Pattern.compile("(?i)[?&](sslMode|useSsl)\\b");

    /** The settings are added to {@link MySqlUrl#DRIVER_SETTINGS}. */
    public Connection toDatabase(Map<String, String> settings) throws SQLException {
        return connect(MySqlUrl::text, settings);
    }

    public Connection toServer() throws SQLException {
        return connect(MySqlUrl::textWithoutDatabase, Map.of());
    }

    private Connection connect(Function<MySqlUrl, String> text, Map<String, String> more) throws SQLException {
        Map<String, String> settings = new HashMap<>(MySqlUrl.DRIVER_SETTINGS);
        settings.putAll(more);
        MySqlUrl reached = url;
        // Connector/J prefers TLS by itself.
        if (!url.usesConnectorJ() && !TLS_OPTION.matcher(url.options()).find()) {
            if (LOOPBACK.matcher(url.host()).matches()) {
                settings.put("sslMode", "disable");
            } else {
                settings.put("sslMode", "allow");
                settings.put("tlsSocketType", PreferredTls.TYPE);
                reached = new MySqlUrl(url.driver(), hostForTls(), url.port(), url.database(), url.options());
            }
        }
        return credentials.connect(text.apply(reached), settings);
    }

    /** MariaDB's driver fails on a name that TLS cannot carry, such as {@code shop_db}, but not on its address. */
    private String hostForTls() throws SQLException {
        try {
            return new SNIHostName(url.host()).getAsciiName();
        } catch (IllegalArgumentException e) {
            return address();
        }
    }

    private String address() throws SQLException {
        try {
            String address = InetAddress.getByName(url.host()).getHostAddress();
            return address.contains(":") ? "[" + address + "]" : address;
        } catch (UnknownHostException e) {
            throw new SQLException("Unknown host " + url.host(), "08000", e);
        }
    }
}
