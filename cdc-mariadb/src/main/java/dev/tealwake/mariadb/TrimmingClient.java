package dev.tealwake.mariadb;

import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import com.github.shyiko.mysql.binlog.network.protocol.PacketChannel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A binlog client that keeps only the start of an event of 16 MB or more. The library would gather all of it in memory,
 * and an event may be 1 GB.
 */
final class TrimmingClient extends IdentifyingClient {
    /** What is left of a trimmed event, with its header. */
    static final int KEPT_BYTES = 2 << 20;

    /** A packet of this length is followed by more of the same event. */
    private static final int FULL_PACKET = 0xff_ffff;

    TrimmingClient(Login login) {
        super(login);
    }

    /** The packet has one byte before the event. */
    static boolean trims(long eventBytes) {
        return eventBytes + 1 >= FULL_PACKET;
    }

    @Override
    protected void requestBinaryLogStream() throws IOException {
        super.requestBinaryLogStream();
        PacketChannel whole = channel;
        InputStream trimmed = new TrimmedPackets(whole.getInputStream());
        Socket carrier = new Socket() {
            @Override
            public InputStream getInputStream() {
                return trimmed;
            }

            @Override
            public OutputStream getOutputStream() {
                return whole.getOutputStream();
            }
        };
        channel = new PacketChannel(carrier) {
            @Override
            public boolean isOpen() {
                return whole.isOpen();
            }

            @Override
            public void close() throws IOException {
                try (carrier) {
                    whole.close();
                }
            }
        };
    }

    private static final class TrimmedPackets extends InputStream {
        private static final int HEADER_BYTES = 4;

        private final ByteArrayInputStream in;
        private ByteBuffer packet = ByteBuffer.allocate(0);

        TrimmedPackets(ByteArrayInputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            return hasMore() ? packet.get() & 0xff : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (!hasMore()) {
                return -1;
            }
            int count = Math.min(length, packet.remaining());
            packet.get(into, offset, count);
            return count;
        }

        private boolean hasMore() throws IOException {
            if (!packet.hasRemaining() && in.peek() != -1) {
                int length = nextLength();
                int kept = length == FULL_PACKET ? 1 + KEPT_BYTES : length;
                packet = ByteBuffer.allocate(HEADER_BYTES + kept)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(0, kept);
                in.fill(packet.array(), HEADER_BYTES, kept);
                discard(length - kept);
                while (length == FULL_PACKET) {
                    length = nextLength();
                    discard(length);
                }
            }
            return packet.hasRemaining();
        }

        /** The header's last byte numbers the packet, which nothing checks in a binlog. */
        private int nextLength() throws IOException {
            return in.readInteger(HEADER_BYTES) & FULL_PACKET;
        }

        private void discard(int bytes) throws IOException {
            for (int left = bytes; left > 0; ) {
                left -= in.read(Math.min(left, 1 << 16)).length;
            }
        }
    }
}
