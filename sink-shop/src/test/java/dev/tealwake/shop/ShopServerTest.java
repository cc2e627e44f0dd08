package dev.tealwake.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.testkit.TestFolders;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShopServerTest {
    @Test
    void doesWithoutTlsOnlyIfTheServerHasNoneAndTheUrlDoesNotInsist() throws Exception {
        try (LocalServer plain = LocalServer.mariaDb(TestFolders.fresh("plain"), List.of())) {
            String url = plain.url("mysql");
            for (String each : List.of(url, url.replace("jdbc:mariadb", "jdbc:mysql"))) {
                try (ShopConnection connection = new ShopServer(each, LocalServer.ADMIN, plain.password()).connect()) {
                    assertThat(connection.number("SELECT 7")).isEqualTo(7);
                }
            }
            assertThatThrownBy(
                            new ShopServer(url + "?sslMode=verify-full", LocalServer.ADMIN, plain.password())::connect)
                    .hasMessageContaining("ssl not enabled");
        }
    }
}
