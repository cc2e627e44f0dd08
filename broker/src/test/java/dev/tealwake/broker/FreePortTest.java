package dev.tealwake.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class FreePortTest {
    @Test
    void isOnLoopbackAndBelowThePortsOfOutgoingConnections() throws IOException {
        for (int i = 0; i < 200; i++) {
            try (ServerSocket port = FreePort.reserve()) {
                assertThat(port.getInetAddress().isLoopbackAddress()).isTrue();
                assertThat(port.getLocalPort()).isBetween(1024, 32_767);
            }
        }
    }
}
