package dev.tealwake.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Asks the operating system whether anyone would notice a write to a file. */
interface FileUse {
    /**
     * Whether the file has no other name, and no program has it open. False if that cannot be shown. Asking may drop
     * this process's locks on the file.
     */
    boolean isUnused(Path file) throws IOException;

    /** Empty if the system cannot tell for the files of this folder. */
    static Optional<FileUse> in(Path folder) {
        String system = System.getProperty("os.name");
        if (system.startsWith("Windows")) {
            return Optional.of(new WindowsFileUse());
        }
        return system.equals("Linux") && isOnLocalDisk(folder) ? Optional.of(new LinuxFileUse()) : Optional.empty();
    }

    /** On a network's or a host's file system, there can be readers of which this kernel knows nothing. */
    private static boolean isOnLocalDisk(Path folder) {
        try {
            return Set.of("bcachefs", "btrfs", "ext2", "ext3", "ext4", "f2fs", "overlay", "tmpfs", "xfs", "zfs")
                    .contains(Files.getFileStore(folder).type());
        } catch (IOException e) {
            return false;
        }
    }
}
