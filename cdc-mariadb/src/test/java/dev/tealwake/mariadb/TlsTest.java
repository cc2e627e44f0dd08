package dev.tealwake.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsTest extends OnMariaDb {
    /** The test server's own address, in a spelling that is not taken for loopback, and is no name that TLS can carry. */
    private static final String REMOTE = "[::ffff:127.0.0.1]";

    private String url(String host) {
        return database.server.url(database.name).replace("127.0.0.1", host);
    }

    private boolean isEncrypted(String url) throws SQLException {
        try (Connection connection =
                Login.parse(url).as(database.name, "secret").connect()) {
            return !Sql.variables(connection, "SHOW SESSION STATUS LIKE 'Ssl_version'")
                    .get("Ssl_version")
                    .isEmpty();
        }
    }

    @Test
    void encryptsScansAndTheBinlogUnasked() throws SQLException {
        database.execute("CREATE TABLE item (id INT PRIMARY KEY); ALTER USER " + database.name + " REQUIRE SSL");
        pipeline.sourceSettings().put("url", url(REMOTE));
        catchUp();
        database.execute("INSERT INTO item VALUES (1)");
        catchUp();
        assertThat(pipeline.checkpoint().capture()).isEqualTo("binlog");
    }

    @ParameterizedTest
    @CsvSource({
        REMOTE + ", '', true",
        REMOTE + ", ?sslMode=disable, false",
        REMOTE + ", ?useSSL=false, false",
        "127.1, '', true",
        "127.0.0.1, '', false",
        "127.0.0.1, ?sslMode=trust, true"
    })
    void theUrlHasTheLastWord(String host, String options, boolean encrypted) throws SQLException {
        assertThat(isEncrypted(url(host) + options)).isEqualTo(encrypted);
    }

    /** Without a password, the driver has no way of its own to vouch for a certificate. */
    @Test
    void acceptsASelfSignedCertificate() throws SQLException {
        database.execute("ALTER USER " + database.name + " IDENTIFIED BY '' REQUIRE SSL");
        Login.parse(url(REMOTE)).as(database.name, "").connect().close();
    }

    @Test
    void reachesAServerWithoutTlsAtTheFirstTry() throws IOException, SQLException {
        useDatabaseOn(TestDatabase.mariaDbWithoutBinlog());
        String brokenOff = "SHOW GLOBAL STATUS LIKE 'Aborted_connects'";
        List<String> before = database.select(brokenOff);
        assertThat(isEncrypted(url(REMOTE))).isFalse();
        assertThat(database.select(brokenOff)).isEqualTo(before);
    }
}
