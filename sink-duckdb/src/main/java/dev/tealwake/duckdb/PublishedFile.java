package dev.tealwake.duckdb;

import dev.tealwake.runtime.FileTrees;
import dev.tealwake.runtime.PipelineException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The file that readers open, and the private folder beside it in which its next version is made.
 *
 * <p>DuckDB lets a file have readers or one writer. So the published file is never written: a finished version takes
 * its name by an atomic rename, and readers of the old one keep what they opened.
 */
final class PublishedFile implements AutoCloseable {
    /** Tells versions apart, so that one that somebody else changed, restored or removed is noticed. */
    private record Identity(@Nullable Object fileKey, long size, FileTime modified) {}

    private static final Identity MISSING = new Identity(null, -1, FileTime.fromMillis(0));
    private static final Set<Path> OPEN_IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final Path folder;
    private final FileChannel lock;
    private @Nullable Identity known;
    private long names;

    /** Takes the lock that makes this the file's only writer. */
    PublishedFile(Path configured) {
        try {
            path = Files.exists(configured) ? configured.toRealPath() : configured;
            folder = Files.createDirectories(path.resolveSibling("." + path.getFileName() + ".tealwake"));
            // Closing a second channel to the lock file would release this process's lock.
            if (!OPEN_IN_THIS_PROCESS.add(folder)) {
                throw inUse();
            }
            lock = lock();
        } catch (IOException e) {
            throw new PipelineException(
                    "Cannot write beside " + configured + " (" + e + "). Check `path` and the folder's permissions.",
                    e);
        }
    }

    Path path() {
        return path;
    }

    Path privateFolder() {
        return folder;
    }

    /** A name for a private file. */
    Path newPrivatePath() {
        return folder.resolve(++names + ".duckdb");
    }

    Path spillFolder() {
        return folder.resolve("spill");
    }

    boolean hasWriteAheadLog() {
        return Files.exists(path.resolveSibling(path.getFileName() + ".wal"));
    }

    /** Whether the file is not the version that was last published or {@link #accept}ed. */
    boolean hasChanged() throws IOException {
        return !identity().equals(known) || hasWriteAheadLog();
    }

    void accept() throws IOException {
        known = identity();
    }

    /**
     * Makes a finished version the published one.
     *
     * @param keepOldAs where to keep the version that it replaces, if anywhere; file systems without links keep none
     * @throws FileSystemException if another program is in the way, as any reader is on Windows
     */
    void publish(Path version, @Nullable Path keepOldAs) throws IOException {
        if (Files.exists(path)) {
            try (FileChannel old = FileChannel.open(path, StandardOpenOption.READ)) {
                if (old.tryLock(0, Long.MAX_VALUE, true) == null) {
                    throw new FileSystemException(path.toString(), null, "another program has it open for writing");
                }
            }
        }
        if (hasChanged()) {
            throw new PipelineException(
                    path + " was changed by another program while its next version was being made.");
        }
        if (keepOldAs != null) {
            link(keepOldAs);
        }
        try {
            Files.move(version, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (keepOldAs != null) {
                Files.deleteIfExists(keepOldAs);
            }
            throw e;
        }
        accept();
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            removePrivateFiles();
        } finally {
            OPEN_IN_THIS_PROCESS.remove(folder);
        }
    }

    private FileChannel lock() throws IOException {
        FileChannel channel = null;
        try {
            channel = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                throw inUse();
            }
            removePrivateFiles();
            return channel;
        } catch (IOException | RuntimeException e) {
            if (channel != null) {
                channel.close();
            }
            OPEN_IN_THIS_PROCESS.remove(folder);
            throw e;
        }
    }

    private PipelineException inUse() {
        return new PipelineException("Another Tealwake sink is writing " + path + ". Stop it, or change `path`.");
    }

    private void link(Path name) {
        try {
            Files.createLink(name, path);
        } catch (IOException | UnsupportedOperationException e) {
            // Each version is then made from a copy.
        }
    }

    private Identity identity() throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return new Identity(attributes.fileKey(), attributes.size(), attributes.lastModifiedTime());
        } catch (NoSuchFileException e) {
            return MISSING;
        }
    }

    private void removePrivateFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(file -> !file.endsWith("lock")).toList()) {
                FileTrees.delete(file);
            }
        }
    }
}
