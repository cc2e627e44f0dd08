package dev.tealwake.duckdb;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;

/** Windows opens a file without sharing only if nobody has it open. Java offers neither that nor a count of links. */
final class WindowsFileUse implements FileUse {
    /** Linked at its first use. */
    private static final class Kernel32 {
        private static final SymbolLookup LIBRARY = SymbolLookup.libraryLookup("kernel32", Arena.global());

        static final NativeFunction CREATE_FILE = NativeFunction.of(
                LIBRARY,
                "CreateFileW",
                FunctionDescriptor.of(ADDRESS, ADDRESS, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT, ADDRESS));
        static final NativeFunction GET_INFORMATION = NativeFunction.of(
                LIBRARY, "GetFileInformationByHandle", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
        static final NativeFunction CLOSE_HANDLE =
                NativeFunction.of(LIBRARY, "CloseHandle", FunctionDescriptor.of(JAVA_INT, ADDRESS));
    }

    private static final int GENERIC_READ = 0x8000_0000;
    private static final int NO_SHARING = 0;
    private static final int OPEN_EXISTING = 3;
    private static final long INVALID_HANDLE_VALUE = -1;

    /** The size of BY_HANDLE_FILE_INFORMATION, and the place of its nNumberOfLinks, in 32-bit words. */
    private static final int INFORMATION_WORDS = 13;

    private static final int NUMBER_OF_LINKS = 10;

    @Override
    public boolean isUnused(Path file) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment handle = (MemorySegment) Kernel32.CREATE_FILE.call(
                    arena.allocateFrom(file.toString(), UTF_16LE),
                    GENERIC_READ,
                    NO_SHARING,
                    MemorySegment.NULL,
                    OPEN_EXISTING,
                    0,
                    MemorySegment.NULL);
            if (handle.address() == INVALID_HANDLE_VALUE) {
                return false;
            }
            try {
                MemorySegment information = arena.allocate(JAVA_INT, INFORMATION_WORDS);
                return (int) Kernel32.GET_INFORMATION.call(handle, information) != 0
                        && information.getAtIndex(JAVA_INT, NUMBER_OF_LINKS) == 1;
            } finally {
                Kernel32.CLOSE_HANDLE.call(handle);
            }
        }
    }
}
