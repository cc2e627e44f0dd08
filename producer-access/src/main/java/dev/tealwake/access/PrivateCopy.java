package dev.tealwake.access;

import dev.tealwake.runtime.TemporaryFile;
import java.nio.file.Path;

/** The file's bytes at a moment when nobody was writing. */
record PrivateCopy(TemporaryFile bytes, Fingerprint fingerprint) implements AutoCloseable {
    private static final int TRIES = 20;

    /** Copies the file until two passes in a row agree, of which {@code seen} is the first. */
    static PrivateCopy take(Path file, Fingerprint seen) {
        Fingerprint previous = seen;
        for (int tries = 0; tries < TRIES; tries++) {
            PrivateCopy copy = takeOnce(file);
            if (copy.fingerprint().matches(previous)) {
                return copy;
            }
            previous = copy.fingerprint();
            copy.close();
        }
        throw new UnreadableException(file + " changes faster than it can be copied. It is read once its writers "
                + "pause; running Tealwake on the machine that holds it shortens the copy.");
    }

    private static PrivateCopy takeOnce(Path file) {
        TemporaryFile bytes = new TemporaryFile("a copy of the Access file");
        try {
            return new PrivateCopy(bytes, Fingerprint.of(file, bytes::append));
        } catch (RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    @Override
    public void close() {
        bytes.close();
    }
}
