package dev.tealwake.broker;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds a loopback port for a server that binds it only seconds later. One that the system chose could by then be any
 * program's outgoing port, so it is taken from below those: they start at 32768 on Linux, and at 49152 elsewhere.
 */
public final class FreePort {
    private static final int FIRST = 10_000;
    private static final int END = 30_000;
    private static final int TRIES = 100;

    private FreePort() {}

    /** Close the socket before the server starts. */
    public static ServerSocket reserve() throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return new ServerSocket(
                        ThreadLocalRandom.current().nextInt(FIRST, END), 1, InetAddress.getLoopbackAddress());
            } catch (BindException e) {
                if (attempt == TRIES) {
                    throw e;
                }
            }
        }
    }
}
