package dev.tealwake.mariadb;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.network.SSLMode;
import com.github.shyiko.mysql.binlog.network.SSLSocketFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * A binlog client that has Java check the server's certificate against the URL's host. Given an address, the library
 * would check whatever name DNS has for it, and refuse a certificate for the address itself.
 */
class IdentifyingClient extends BinaryLogClient {
    private final String host;

    IdentifyingClient(Login login) {
        super(login.host(), login.port(), login.user(), login.password());
        host = login.host();
    }

    /** Debezium sets the mode first. Were it otherwise, the library's own check would stay. */
    @Override
    public void setSslSocketFactory(SSLSocketFactory trusting) {
        if (getSSLMode() != SSLMode.VERIFY_IDENTITY) {
            super.setSslSocketFactory(trusting);
            return;
        }
        setSSLMode(SSLMode.VERIFY_CA);
        setSocketFactory(NamedSocket::new);
        super.setSslSocketFactory(socket -> {
            SSLSocket tls = trusting.createSocket(socket);
            SSLParameters parameters = tls.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            tls.setSSLParameters(parameters);
            return tls;
        });
    }

    /** The library gives Java the name of the socket's address as the one to expect. */
    private final class NamedSocket extends Socket {
        @Override
        public InetAddress getInetAddress() {
            try {
                return InetAddress.getByAddress(host, super.getInetAddress().getAddress());
            } catch (UnknownHostException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
