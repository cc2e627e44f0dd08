package dev.tealwake.runtime.jdbc;

import java.sql.SQLException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.HostAddress;
import org.mariadb.jdbc.client.tls.MariaDbX509TrustingManager;
import org.mariadb.jdbc.export.ExceptionFactory;
import org.mariadb.jdbc.plugin.tls.main.DefaultTlsSocketPlugin;

/**
 * Makes {@code sslMode=allow} of MariaDB's driver work like Connector/J's default. By itself that mode refuses most
 * self-signed certificates. Trying {@code trust} first would break off a handshake with each server that has no TLS,
 * which the server logs and counts towards blocking this host.
 */
public final class PreferredTls extends DefaultTlsSocketPlugin {
    static final String TYPE = "tealwake-preferred";

    @Override
    public String type() {
        return TYPE;
    }

    /** Like the binlog reader, it checks the certificate only if the URL names some to trust. */
    @Override
    public TrustManager[] getTrustManager(Configuration url, ExceptionFactory failures, HostAddress host)
            throws SQLException {
        return url.serverSslCert() == null && url.trustStore() == null
                ? new TrustManager[] {new MariaDbX509TrustingManager()}
                : super.getTrustManager(url, failures, host);
    }

    @Override
    public void verify(String host, SSLSession session, long serverThread) {
        // Only sslMode=verify-full asks for the host's name to match.
    }
}
