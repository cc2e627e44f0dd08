package dev.tealwake.mariadb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.runtime.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server whose certificate is for 127.0.0.1, and URLs that name a certificate to trust. */
class CertificateTest extends OnMariaDb {
    @TempDir
    static Path keys;

    private static LocalServer server;

    @BeforeAll
    static void startServer() throws Exception {
        makeCertificate("own");
        makeCertificate("other");
        server = LocalServer.mariaDb(
                keys.resolve("server"),
                List.of(
                        "--log-bin=binlog",
                        "--binlog-format=ROW",
                        "--ssl",
                        "--ssl-cert=" + keys.resolve("own.pem"),
                        "--ssl-key=" + keys.resolve("own.key")));
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    private static void makeCertificate(String name) throws Exception {
        Path file = keys.resolve(name + ".p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        name,
                        "-dname",
                        "CN=" + name,
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "secret",
                        "-keystore",
                        file.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        writePem(name + ".pem", "CERTIFICATE", store.getCertificate(name).getEncoded());
        writePem(
                name + ".key",
                "PRIVATE KEY",
                store.getKey(name, "secret".toCharArray()).getEncoded());
    }

    private static void writePem(String file, String kind, byte[] bytes) throws IOException {
        Files.writeString(
                keys.resolve(file),
                "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes)));
    }

    private void connect(String host, String mode, String certificate) throws SQLException {
        useDatabaseOn(server);
        database.execute("CREATE TABLE item (id INT PRIMARY KEY); ALTER USER " + database.name + " REQUIRE SSL");
        pipeline.sourceSettings()
                .put(
                        "url",
                        server.url(database.name).replace("127.0.0.1", host) + "?serverSslCert="
                                + keys.resolve(certificate + ".pem") + (mode == null ? "" : "&sslMode=" + mode));
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1, verify-full", "localhost, verify-ca", "[::ffff:127.0.0.1],"})
    void followsTheBinlogWithTheServersCertificate(String host, String mode) throws SQLException {
        connect(host, mode, "own");
        catchUp();
        database.execute("INSERT INTO item VALUES (1)");
        catchUp();
        assertThat(pipeline.checkpoint().capture()).isEqualTo("binlog");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1, verify-ca, other", "localhost, verify-full, own", "[::ffff:127.0.0.1], , other"})
    void bothConnectionsRefuseAnotherCertificateOrName(String host, String mode, String certificate)
            throws SQLException {
        connect(host, mode, certificate);
        assertThat(pipeline.once()).singleElement().asString().contains("certificate");
        Login login = Login.parse((String) pipeline.sourceSettings().get("url")).as(database.name, "secret");
        assertThatThrownBy(() -> DebeziumReader.stream(
                        login, "TLSv1.3", BinlogPositions.of("binlog.000001", 4, ""), _ -> {}, _ -> {}, new Signal()))
                .hasStackTraceContaining("SSLHandshakeException");
    }
}
