package dev.tealwake.access;

import dev.tealwake.runtime.TemporaryFile;
import java.nio.file.Path;

/**
 * The file's bytes at a moment when nobody was writing.
 *
 * @param rested whether the file had these bytes both before and after a pause
 */
record PrivateCopy(TemporaryFile bytes, Fingerprint fingerprint, boolean rested) implements AutoCloseable {
    private static final int TRIES = 20;

    /**
     * Copies the file until two passes in a row agree, of which {@code seen} is the first.
     *
     * @param pauses how many of the copies follow a pause. Later ones follow at once, so that a busy file is still read
     */
    static PrivateCopy take(Path file, Fingerprint seen, int pauses, Runnable pause) {
        Fingerprint previous = seen;
        for (int tries = 0; tries < TRIES; tries++) {
            boolean afterPause = tries < pauses;
            if (afterPause) {
                pause.run();
            }
            PrivateCopy copy = takeOnce(file, afterPause);
            if (copy.fingerprint().matches(previous)) {
                return copy;
            }
            previous = copy.fingerprint();
            copy.close();
        }
        throw new UnreadableException(file + " changes faster than it can be copied. It is read once its writers "
                + "pause; running Tealwake on the machine that holds it shortens the copy.");
    }

    private static PrivateCopy takeOnce(Path file, boolean afterPause) {
        TemporaryFile bytes = new TemporaryFile("a copy of the Access file");
        try {
            return new PrivateCopy(bytes, Fingerprint.of(file, bytes::append), afterPause);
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
