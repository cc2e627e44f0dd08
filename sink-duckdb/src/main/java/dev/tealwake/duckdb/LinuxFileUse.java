package dev.tealwake.duckdb;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;

/** Linux grants a write lease only on a file that nobody else has open or mapped, in this process or any other. */
final class LinuxFileUse implements FileUse {
    /** Linked at its first use. */
    private static final class Libc {
        private static final SymbolLookup LIBRARY = Linker.nativeLinker().defaultLookup();
        private static final Linker.Option VARIADIC = Linker.Option.firstVariadicArg(2);

        static final NativeFunction OPEN =
                NativeFunction.of(LIBRARY, "open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT), VARIADIC);
        static final NativeFunction FCNTL = NativeFunction.of(
                LIBRARY, "fcntl", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT), VARIADIC);
        static final NativeFunction CLOSE =
                NativeFunction.of(LIBRARY, "close", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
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
        int descriptor;
        try (Arena arena = Arena.ofConfined()) {
            // Without O_NONBLOCK, this would wait for a lease that a file server holds.
            descriptor = (int) Libc.OPEN.call(arena.allocateFrom(file.toString()), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        }
        if (descriptor < 0) {
            return false;
        }
        try {
            // Opening a leased file signals the holder. SIGIO would end the process, and SIGURG is ignored.
            return (int) Libc.FCNTL.call(descriptor, F_SETSIG, SIGURG) == 0
                    && (int) Libc.FCNTL.call(descriptor, F_SETLEASE, F_WRLCK) == 0;
        } finally {
            // The lease ends with its descriptor.
            Libc.CLOSE.call(descriptor);
        }
    }
}
