package dev.tealwake.duckdb;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.WString;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Windows opens a file without sharing only if nobody has it open. Java offers neither that nor a count of links. */
final class WindowsFileUse implements FileUse {
    interface Kernel32 extends Library {
        /** Loaded at its first use. */
        Kernel32 INSTANCE = Native.load("kernel32", Kernel32.class);

        Pointer CreateFileW(
                WString path,
                int access,
                int sharing,
                @Nullable Pointer security,
                int disposition,
                int flags,
                @Nullable Pointer template);

        boolean GetFileInformationByHandle(Pointer handle, int[] information);

        boolean CloseHandle(Pointer handle);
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
        Pointer handle = Kernel32.INSTANCE.CreateFileW(
                new WString(file.toString()), GENERIC_READ, NO_SHARING, null, OPEN_EXISTING, 0, null);
        if (Pointer.nativeValue(handle) == INVALID_HANDLE_VALUE) {
            return false;
        }
        try {
            int[] information = new int[INFORMATION_WORDS];
            return Kernel32.INSTANCE.GetFileInformationByHandle(handle, information)
                    && information[NUMBER_OF_LINKS] == 1;
        } finally {
            Kernel32.INSTANCE.CloseHandle(handle);
        }
    }
}
