package dev.tealwake.sidecar;

import java.util.List;
import java.util.stream.LongStream;

/**
 * Consecutive rows of a table that {@link StagedRows} filled.
 *
 * @param bytes about the size of their events
 */
record Slice(String table, long first, long rows, long bytes) {
    String relation() {
        return "(FROM " + table + " WHERE rowid >= " + first + " AND rowid < " + (first + rows) + ")";
    }

    /** In pieces of one size, or as near to it as the rows allow. None is empty. */
    List<Slice> split(long wanted) {
        long pieces = Math.min(rows, Math.max(1, wanted));
        return LongStream.range(0, pieces)
                .mapToObj(piece -> {
                    long start = rows * piece / pieces;
                    return new Slice(table, first + start, rows * (piece + 1) / pieces - start, bytes / pieces);
                })
                .toList();
    }
}
