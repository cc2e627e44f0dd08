package dev.tealwake.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.Tasks;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A TCP relay to a loopback port, which adds a delay to each round trip and can stop passing requests on. */
public final class SlowLink implements AutoCloseable {
    @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
    private record Chunk(byte[] bytes, Deadline due) {}

    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final Duration oneWay;
    private final AtomicLong allowance = new AtomicLong(Long.MAX_VALUE);

    private final AtomicLong refusals = new AtomicLong();

    public SlowLink(int port, Duration roundTrip) throws IOException {
        oneWay = roundTrip.dividedBy(2);
        Future<?> _ = Tasks.start("link", () -> {
            while (true) {
                Socket client = listener.accept();
                if (refusals.getAndDecrement() > 0) {
                    refuse(client);
                    continue;
                }
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                // A new connection's handshake is a round trip too.
                relay(client, server, allowance, Deadline.after(roundTrip));
                relay(server, client, new AtomicLong(Long.MAX_VALUE), Deadline.now());
            }
        });
    }

    public String endpoint() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** Whatever clients send after this many more bytes is lost. */
    public void stallAfter(long bytes) {
        allowance.set(bytes);
    }

    /** Answers this many new connections with HTTP's 503, as a busy S3 does. */
    public void refuseNext(int connections) {
        refusals.set(connections);
    }

    public boolean hasStalled() {
        return allowance.get() < 0;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static void refuse(Socket client) throws IOException {
        try (client) {
            client.getOutputStream()
                    .write("HTTP/1.1 503 Slow Down\r\nConnection: close\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
        }
    }

    private void relay(Socket from, Socket to, AtomicLong budget, Deadline connected) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Chunk> underWay = new LinkedBlockingQueue<>();
        Future<?> _ = Tasks.start("link-reader", () -> {
            try {
                byte[] buffer = new byte[1 << 18];
                for (int length = from.getInputStream().read(buffer);
                        length > 0;
                        length = from.getInputStream().read(buffer)) {
                    if (budget.addAndGet(-length) >= 0) {
                        underWay.add(new Chunk(
                                Arrays.copyOf(buffer, length), Deadline.after(oneWay.plus(connected.remaining()))));
                    }
                }
                return true;
            } finally {
                underWay.add(new Chunk(new byte[0], Deadline.now()));
            }
        });
        Future<?> _ = Tasks.start("link-writer", () -> {
            try (to) {
                for (Chunk chunk = underWay.take(); chunk.bytes.length > 0; chunk = underWay.take()) {
                    while (!chunk.due.hasPassed()) {
                        LockSupport.parkNanos(chunk.due.remaining().toNanos());
                    }
                    to.getOutputStream().write(chunk.bytes);
                }
                return true;
            }
        });
    }
}
