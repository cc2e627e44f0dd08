package dev.tealwake.duckdb;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Linux grants a write lease only on a file that nobody else has open or mapped, in this process or any other. */
final class LinuxFileUse implements FileUse {
    interface Libc extends Library {
        /** Loaded at its first use. */
        Libc INSTANCE = Native.load("c", Libc.class);

        int open(String path, int flags);

        int fcntl(int descriptor, int command, Object... argument);

        int close(int descriptor);
    }

    private static final int O_RDONLY = 0;
    private static final int O_NONBLOCK = 0x800;
    private static final int O_CLOEXEC = 0x80000;
    private static final int F_SETSIG = 10;
    private static final int F_SETLEASE = 1024;
    private static final int F_WRLCK = 1;
    private static final int SIGURG = 23;

    @Override
    public boolean isUnused(Path file) throws IOException {
        return (Integer) Files.getAttribute(file, "unix:nlink") == 1 && canLease(file);
    }

    private static boolean canLease(Path file) {
        // Without O_NONBLOCK, this would wait for a lease that a file server holds.
        int descriptor = Libc.INSTANCE.open(file.toString(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (descriptor < 0) {
            return false;
        }
        try {
            // Opening a leased file signals the holder. SIGIO would end the process, and SIGURG is ignored.
            return Libc.INSTANCE.fcntl(descriptor, F_SETSIG, SIGURG) == 0
                    && Libc.INSTANCE.fcntl(descriptor, F_SETLEASE, F_WRLCK) == 0;
        } finally {
            // The lease ends with its descriptor.
            Libc.INSTANCE.close(descriptor);
        }
    }
}
