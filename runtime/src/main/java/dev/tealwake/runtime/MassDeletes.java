package dev.tealwake.runtime;

/** When a table has lost so many rows that an operator has to allow it, and how they do so. */
public final class MassDeletes {
    public static final int SMALLEST_TABLE = 100;

    private MassDeletes() {}

    public static boolean isMassDelete(long rowsBefore, long rowsKept) {
        return rowsBefore >= SMALLEST_TABLE && rowsKept * 2 < rowsBefore;
    }

    public static String remedy(String source, String table) {
        return "If that was meant, run: tealwake resync " + source + " \"" + table + "\" --allow-deletes";
    }
}
