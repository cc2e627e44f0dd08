package dev.tealwake.access;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tealwake.runtime.source.Selection;
import dev.tealwake.runtime.source.UnreachableException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a reading of the file that is fit to publish. A writer can pause halfway through a change, so a changed file is
 * taken once it has stayed the same over a pause. One that is too busy for that is taken as it is, but may then lack
 * rows that a writer is about to put back.
 *
 * <p>Invariant: each row or table that a returned reading lacks, and the one before had, was missing from two reads
 * with a pause between them. So was each new disagreement between a table and its header.
 */
final class Poller implements AutoCloseable {
    private static final int TRIES_TO_READ = 4;
    private static final int TRIES_TO_REST = 3;
    private static final int TRIES_TO_CONFIRM = 10;

    private final AccessFile file;
    private final Selection selection;
    private final Runnable pause;
    private final Set<Reading> open = new HashSet<>();
    private @Nullable Reading accepted;

    Poller(AccessFile file, Selection selection, Runnable pause) {
        this.file = file;
        this.selection = selection;
        this.pause = pause;
    }

    /** The same object as last time if the file is unchanged. It can be scanned until the next call. */
    Reading poll() {
        Reading before = accepted;
        if (before == null) {
            // What an earlier run published is not known here, so any row that this read lacks may be a delete.
            before = read(null, 0);
            pause.run();
        }
        Reading latest = read(before, TRIES_TO_REST);
        Reading reading = latest.hasRested() ? latest : confirmed(before, latest);
        accepted = reading;
        closeAllBut(Set.of(reading));
        return reading;
    }

    private Reading confirmed(Reading before, Reading first) {
        Reading reading = first;
        HashBag doubts = doubts(before, reading);
        for (int tries = 0; doubts.size() > 0; tries++) {
            if (tries == TRIES_TO_CONFIRM) {
                throw new UnreadableException(
                        "Rows keep leaving " + file.path() + " and coming back. It is read once its writers pause.");
            }
            closeAllBut(Set.of(reading));
            pause.run();
            Reading next = read(reading, 0);
            HashBag nextDoubts = doubts(before, next);
            if (nextDoubts.isWithin(doubts)) {
                return next;
            }
            if (doubts.isWithin(nextDoubts)) {
                // The later read lacks yet more rows, which the next poll will confirm.
                return reading;
            }
            reading = next;
            doubts = nextDoubts;
        }
        return reading;
    }

    /** A hash for each thing that takes a second read to believe. */
    private static HashBag doubts(Reading before, Reading after) {
        LongStream.Builder doubts = LongStream.builder();
        before.censuses().forEach((name, old) -> {
            Census now = after.censuses().get(name);
            long table = Hashing.xxh3_64().hashCharsToLong(name);
            if (now == null) {
                doubts.add(table);
            }
            if (!old.equals(now)) {
                old.rows().without(now == null ? HashBag.EMPTY : now.rows()).forEach(row -> doubts.add(table ^ row));
            }
        });
        after.censuses().forEach((name, now) -> {
            Census old = before.censuses().get(name);
            if (now.headerSurplus() != 0 && (old == null || old.headerSurplus() != now.headerSurplus())) {
                doubts.add(Hashing.xxh3_64().hashCharsToLong(name) + now.headerSurplus());
            }
        });
        return HashBag.of(doubts.build());
    }

    private Reading read(@Nullable Reading earlier, int pauses) {
        for (int tries = 1; ; tries++) {
            try {
                Fingerprint seen = Fingerprint.of(file.path(), bytes -> {});
                if (earlier != null && seen.matches(earlier.fingerprint())) {
                    return earlier;
                }
                PrivateCopy copy = PrivateCopy.take(file.path(), seen, pauses, pause);
                Reading reading = new Reading(file, copy, selection, earlier);
                open.add(reading);
                return reading;
            } catch (UnreadableException | UnreachableException e) {
                if (tries == TRIES_TO_READ) {
                    throw e;
                }
                pause.run();
            }
        }
    }

    private void closeAllBut(Set<Reading> kept) {
        open.stream().filter(reading -> !kept.contains(reading)).forEach(Reading::close);
        open.retainAll(kept);
    }

    @Override
    public void close() {
        closeAllBut(Set.of());
    }
}
