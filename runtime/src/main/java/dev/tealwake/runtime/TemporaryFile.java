package dev.tealwake.runtime;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Bytes in a file that only this user can read, and that no crash leaves behind. For one thread. */
public final class TemporaryFile implements AutoCloseable {
    private final String contents;
    private final FileChannel channel;
    private long size;

    /** @param contents what a failure's message calls them */
    public TemporaryFile(String contents) {
        this.contents = contents;
        try {
            channel = FileChannel.open(
                    Files.createTempFile("tealwake-", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public FileChannel channel() {
        return channel;
    }

    /** What has been appended. */
    public long size() {
        return size;
    }

    public void append(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                size += channel.write(bytes, size);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public byte[] read(long start, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, start + bytes.position()) < 0) {
                    throw new IOException("it is shorter than what was written");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.array();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Words a failure of the file, or of its {@link #channel}. */
    public PipelineException failure(IOException e) {
        return new PipelineException(
                "Cannot keep " + contents + " in " + System.getProperty("java.io.tmpdir") + " (" + e
                        + "). Free some space there, or set JAVA_OPTS=-Djava.io.tmpdir=FOLDER.",
                e);
    }
}
