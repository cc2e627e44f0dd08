package dev.tealwake.duckdb;

import dev.tealwake.runtime.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Versions of a large file that were published before. Bringing one up to date costs the changes since then, where a
 * fresh copy would cost the whole file. Only one that nobody else can read is handed out, since a plain copy or a backup
 * takes no lock.
 */
final class Spares {
    record Spare(Path path, FileState state, Deadline usable) {}

    /** A smaller file is copied faster than a spare catches up. */
    private static final long SMALL_FILE_BYTES = 16 << 20;

    /** A reader that looked the name up just before the file was retired has it open by then, and most have left. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static final int MOST_OF_ANY_SIZE = 3;
    private static final long MOST_BYTES = 400 << 20;
    private static final long COPIED_BYTES_PER_MILLISECOND = 500_000;

    private final Deque<Spare> spares = new ArrayDeque<>();
    private final @Nullable FileUse use;

    /** @param use null if the system cannot tell, in which case no spare is wanted */
    Spares(@Nullable FileUse use) {
        this.use = use;
    }

    /** A busy file needs one for each version of a grace period, which only a small one can afford. */
    boolean wants(long fileBytes) {
        return use != null
                && fileBytes >= SMALL_FILE_BYTES
                && (spares.size() < MOST_OF_ANY_SIZE || (spares.size() + 1) * fileBytes <= MOST_BYTES);
    }

    void add(Path path, FileState state) {
        if (Files.exists(path)) {
            spares.add(new Spare(path, state, Deadline.after(GRACE)));
        }
    }

    /** The oldest spare that can be brought up to date, unless a copy would be ready sooner. */
    @Nullable
    Spare take(FileState newest, Set<String> repeatable) throws IOException {
        for (Spare oldest = spares.peek(); oldest != null; oldest = spares.peek()) {
            if (!oldest.state().canCatchUpWith(newest, repeatable)) {
                Files.delete(spares.remove().path());
                continue;
            }
            if (oldest.usable().remaining().toMillis() > Files.size(oldest.path()) / COPIED_BYTES_PER_MILLISECOND) {
                return null;
            }
            while (!oldest.usable().hasPassed()) {
                LockSupport.parkNanos(oldest.usable().remaining().toNanos());
            }
            spares.remove();
            if (use != null && use.isUnused(oldest.path())) {
                return oldest;
            }
            // Whoever has it keeps it for as long as they like.
            Files.delete(oldest.path());
        }
        return null;
    }

    void clear() throws IOException {
        while (!spares.isEmpty()) {
            Files.deleteIfExists(spares.remove().path());
        }
    }
}
