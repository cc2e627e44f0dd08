package dev.tealwake.runtime.source;

import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The hash of each row that a topic holds, by Kafka key: what a scan is compared with. It is only ever a cache of the
 * topic. Entries lie end to end in the order of arrival, and an open-addressed table of slots points at them.
 */
final class RowIndex {
    static final int MAX_KEY_BYTES = 1 << 16;

    /** What {@link #put} found under the key. */
    enum Previous {
        ABSENT,
        SAME,
        DIFFERENT
    }

    // An entry is: key length, the number of the scan that last saw it (or REMOVED), row hash, key.
    private static final int SCAN = 4;
    private static final int ROW_HASH = 8;
    private static final int KEY = 16;
    private static final int REMOVED = -1;

    // A slot is the top of the key's hash above the entry's address plus one. Zero is a free slot.
    private static final long ADDRESS_MASK = (1L << 40) - 1;

    private final Path folder;
    private final ScratchMemory entries;
    private ScratchMemory slots;
    private long slotCount = 16;
    private long entryCount;
    private long liveCount;
    private long end;
    private int scan;

    /** The entry that was found last. A key is often asked for twice, and a scan meets keys in the order of the last. */
    private long recent;

    private long highest;
    private long slottedUntil;

    RowIndex(Path folder) {
        this.folder = folder;
        entries = new ScratchMemory(folder);
        slots = new ScratchMemory(folder);
        slots.reserve(slotCount * Long.BYTES);
    }

    /** From now on, no key counts as seen until it is put again. */
    void beginScan() {
        scan++;
    }

    Previous put(byte[] key, long rowHash) {
        long found = find(key);
        long entry = found >= 0 ? found : append(key);
        ByteBuffer page = entries.page(entry);
        int at = ScratchMemory.offset(entry);
        Previous previous = page.getInt(at + SCAN) == REMOVED
                ? Previous.ABSENT
                : page.getLong(at + ROW_HASH) == rowHash ? Previous.SAME : Previous.DIFFERENT;
        page.putInt(at + SCAN, scan).putLong(at + ROW_HASH, rowHash);
        liveCount += previous == Previous.ABSENT ? 1 : 0;
        return previous;
    }

    /** Says whether the key was there. */
    boolean remove(byte[] key) {
        long entry = find(key);
        if (scanOf(entry) == REMOVED) {
            return false;
        }
        entries.page(entry).putInt(ScratchMemory.offset(entry) + SCAN, REMOVED);
        liveCount--;
        return true;
    }

    boolean contains(byte[] key) {
        return scanOf(find(key)) != REMOVED;
    }

    int scanNumber() {
        return scan;
    }

    boolean wasSeenSince(int firstScan, byte[] key) {
        return scanOf(find(key)) >= firstScan;
    }

    /** The address of the key's entry, which never changes; negative if the key was never put. */
    long find(byte[] key) {
        long entry = nearRecent(key);
        if (entry < 0 && !isBeyondAll(key)) {
            updateSlots();
            entry = entryIn(slotFor(key, hash(key)));
        }
        recent = entry >= 0 ? entry : recent;
        return entry;
    }

    /** What was put for an entry. */
    long valueOf(long entry) {
        return entries.page(entry).getLong(ScratchMemory.offset(entry) + ROW_HASH);
    }

    /** The address after the last entry. */
    long end() {
        return end;
    }

    boolean wasSeen(byte[] key) {
        return scanOf(find(key)) == scan;
    }

    /** Passes on each key that the current scan has not put. The consumer may remove it. */
    void forEachUnseen(Consumer<byte[]> each) {
        for (long entry = 0; entry < end; entry = next(entry)) {
            int seenIn = scanOf(entry);
            if (seenIn != scan && seenIn != REMOVED) {
                each.accept(keyOf(entry));
            }
        }
    }

    long size() {
        return liveCount;
    }

    long count(Predicate<byte[]> test) {
        long count = 0;
        for (long entry = 0; entry < end; entry = next(entry)) {
            count += scanOf(entry) != REMOVED && test.test(keyOf(entry)) ? 1 : 0;
        }
        return count;
    }

    /** Removed keys keep their space, so an index with much churn is worth building again. */
    boolean isMostlyRemovedKeys() {
        return entryCount > 100_000 && liveCount < entryCount / 4;
    }

    private long nearRecent(byte[] key) {
        if (end == 0) {
            return -1;
        }
        if (compare(recent, key) == 0) {
            return recent;
        }
        long following = next(recent);
        return following < end && compare(following, key) == 0 ? following : -1;
    }

    private boolean isBeyondAll(byte[] key) {
        return end == 0 || compare(highest, key) < 0;
    }

    /** By length, then from the last byte back, which is the order of positive integers as Avro writes them. */
    private int compare(long entry, byte[] key) {
        ByteBuffer page = entries.page(entry);
        int at = ScratchMemory.offset(entry);
        int order = page.getInt(at) - key.length;
        for (int i = key.length - 1; i >= 0 && order == 0; i--) {
            order = Byte.compareUnsigned(page.get(at + KEY + i), key[i]);
        }
        return order;
    }

    private long append(byte[] key) {
        long entry = end;
        highest = isBeyondAll(key) ? entry : highest;
        entries.reserve(entry + KEY + key.length);
        int at = ScratchMemory.offset(entry);
        entries.page(entry).putInt(at, key.length).putInt(at + SCAN, REMOVED).put(at + KEY, key);
        end = next(entry);
        entryCount++;
        return entry;
    }

    /** The entry after this one. None starts where the longest would not fit in its page. */
    long next(long entry) {
        long after = entry + KEY + entries.page(entry).getInt(ScratchMemory.offset(entry));
        int room = ScratchMemory.PAGE_BYTES - ScratchMemory.offset(after);
        return room < KEY + MAX_KEY_BYTES ? after + room : after;
    }

    /** The address of the slot that holds the key, or of the free one where it belongs. */
    private long slotFor(byte[] key, long hash) {
        for (long index = hash; ; index++) {
            long slot = (index & (slotCount - 1)) * Long.BYTES;
            long content = slots.page(slot).getLong(ScratchMemory.offset(slot));
            if (content == 0 || (((content ^ hash) & ~ADDRESS_MASK) == 0 && compare(entryIn(slot), key) == 0)) {
                return slot;
            }
        }
    }

    /** Each slot costs a cache miss, so they are filled only when needed. Scans in the order of an integer key need none. */
    private void updateSlots() {
        if (entryCount * 10 > slotCount * 7) {
            slotCount = Long.highestOneBit(entryCount) * 4;
            slots = new ScratchMemory(folder);
            slots.reserve(slotCount * Long.BYTES);
            slottedUntil = 0;
        }
        for (; slottedUntil < end; slottedUntil = next(slottedUntil)) {
            byte[] key = keyOf(slottedUntil);
            long hash = hash(key);
            point(slotFor(key, hash), hash, slottedUntil);
        }
    }

    private void point(long slot, long hash, long entry) {
        slots.page(slot).putLong(ScratchMemory.offset(slot), (hash & ~ADDRESS_MASK) | (entry + 1));
    }

    /** Negative for a free slot. */
    private long entryIn(long slot) {
        return (slots.page(slot).getLong(ScratchMemory.offset(slot)) & ADDRESS_MASK) - 1;
    }

    private int scanOf(long entry) {
        return entry < 0 ? REMOVED : entries.page(entry).getInt(ScratchMemory.offset(entry) + SCAN);
    }

    byte[] keyOf(long entry) {
        ByteBuffer page = entries.page(entry);
        byte[] key = new byte[page.getInt(ScratchMemory.offset(entry))];
        page.get(ScratchMemory.offset(entry) + KEY, key);
        return key;
    }

    private static long hash(byte[] key) {
        return Hashing.xxh3_64().hashBytesToLong(key);
    }
}
