package dev.tealwake.sidecar;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.ducklake.LakeTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds renamed columns. Events do not tell a rename from a drop and an add, so the rows decide: a new column continues
 * one that has gone if most rows have the same value in both.
 */
record Renames(LakeTable before, BaseTable old, BaseTable wanted) {
    private record Pair(String from, String to) {}

    /** Pairs are tried on this many rows, since there may be many pairs. */
    private static final int SAMPLE = 10_000;

    /**
     * Returns each renamed column's earlier name, by its new one.
     *
     * @param oldRows the lake's current rows
     * @param newRows the source's rows, as {@link StagedRows} names their columns
     */
    Map<String, String> find(DuckDb db, String oldRows, String newRows) {
        List<Pair> pairs = candidates();
        List<Pair> key = old.key().size() != wanted.key().size()
                ? List.of()
                : IntStream.range(0, old.key().size())
                        .mapToObj(i -> new Pair(old.key().get(i), wanted.key().get(i)))
                        .toList();
        if (pairs.isEmpty()
                || key.isEmpty()
                || !key.stream()
                        .allMatch(pair ->
                                pairs.contains(pair) || (pair.from().equalsIgnoreCase(pair.to()) && fits(pair)))) {
            return Map.of();
        }
        List<String> shares = db.rows("SELECT "
                        + pairs.stream()
                                .map(pair -> "coalesce(count(*) FILTER (" + same(pair) + ") / nullif(count(old."
                                        + DuckDb.quote(pair.from()) + "), 0), 0)")
                                .collect(joining(", "))
                        + " FROM (FROM " + oldRows + " USING SAMPLE reservoir(" + SAMPLE
                        + " ROWS) REPEATABLE (1)) old LEFT JOIN " + newRows + " new ON "
                        + key.stream().map(this::same).collect(joining(" AND ")))
                .get(0);
        Map<Pair, Double> agreement = IntStream.range(0, pairs.size())
                .boxed()
                .collect(toMap(pairs::get, i -> Double.parseDouble(shares.get(i))));
        Map<String, String> renames = new HashMap<>();
        pairs.stream()
                .filter(pair -> agreement.getOrDefault(pair, 0.0) > 0.5)
                .sorted(Comparator.comparing((Pair pair) -> !key.contains(pair))
                        .thenComparingDouble(pair -> -agreement.getOrDefault(pair, 0.0)))
                .forEachOrdered(pair -> {
                    if (!renames.containsValue(pair.from())) {
                        renames.putIfAbsent(pair.to(), pair.from());
                    }
                });
        return Map.copyOf(renames);
    }

    private List<Pair> candidates() {
        Set<String> wantedNames = LakeState.byName(wanted.columns()).keySet();
        return old.columns().keySet().stream()
                .filter(from -> !wantedNames.contains(from))
                .flatMap(from -> wanted.columns().keySet().stream()
                        .filter(to -> before.column(to).isEmpty())
                        .map(to -> new Pair(from, to)))
                .filter(this::fits)
                .toList();
    }

    private boolean fits(Pair pair) {
        return before.column(pair.from())
                .filter(column -> TableShape.continues(column, old, wanted, pair.to()))
                .isPresent();
    }

    private String same(Pair pair) {
        return "old." + DuckDb.quote(pair.from()) + " = new." + StagedRows.column(wanted, pair.to());
    }
}
