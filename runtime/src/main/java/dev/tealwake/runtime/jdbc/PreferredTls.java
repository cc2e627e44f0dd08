package dev.tealwake.runtime.jdbc;

import java.net.Socket;
import java.security.cert.X509Certificate;
import java.sql.SQLException;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.HostAddress;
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
                ? new TrustManager[] {new AnyServer()}
                : super.getTrustManager(url, failures, host);
    }

    /** To the driver's own such class, Java would add a check of the host's name. */
    private static final class AnyServer extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
