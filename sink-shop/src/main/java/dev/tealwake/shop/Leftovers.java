package dev.tealwake.shop;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.topics.RowsSetAside;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the shop cannot be equal to the catalogue: products that have no row, and rows that have no product. */
final class Leftovers {
    /**
     * Why a product is set aside.
     *
     * @param holder the product that has its code, if that is why
     */
    private record Refusal(String reason, @Nullable Long holder) {}

    private final Catalogue catalogue;
    private final Map<Long, Refusal> refusals = new TreeMap<>();
    private final Map<Long, Long> repeatedIds = new TreeMap<>();
    private final Map<Long, Long> productsByAbandonedRow = new HashMap<>();

    Leftovers(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    void clear() {
        refusals.clear();
        repeatedIds.clear();
        productsByAbandonedRow.clear();
    }

    /** The product is about to be tried again. */
    void reconsider(long id) {
        refusals.remove(id);
        long repeats = catalogue.repeats(id);
        repeatedIds.compute(id, (_, _) -> repeats == 0 ? null : repeats);
    }

    void refuse(Product product, String reason) {
        refusals.put(product.id(), new Refusal(reason, null));
    }

    void awaitCode(Product product, long holder) {
        refusals.put(product.id(), new Refusal("product " + holder + " has the same code", holder));
    }

    /** The products that wait for the code of one of these. */
    List<Long> awaiting(Set<Long> holders) {
        return holders.isEmpty()
                ? List.of()
                : select(refusal -> refusal.holder() != null && holders.contains(refusal.holder()));
    }

    /** The products that are set aside for their own values. */
    List<Long> refused() {
        return select(refusal -> refusal.holder() == null);
    }

    void abandoned(ShopRow row) {
        productsByAbandonedRow.put(row.id(), requireNonNull(row.productId()));
    }

    void held(ShopRow row) {
        productsByAbandonedRow.remove(row.id());
    }

    /** Those that the catalogue lists as withdrawn, and those in the shop that it no longer lists at all. */
    long withdrawnProducts() {
        return catalogue.withdrawn()
                + productsByAbandonedRow.values().stream()
                        .distinct()
                        .filter(id -> !catalogue.lists(id))
                        .count();
    }

    long codesGivenUp() {
        return productsByAbandonedRow.values().stream()
                .filter(id -> catalogue.code(id) != null)
                .count();
    }

    long productsSetAside() {
        return refusals.size()
                + repeatedIds.values().stream().mapToLong(Long::longValue).sum();
    }

    /** These, with the rows that the source set aside. */
    RowsSetAside listed(RowsSetAside bySource) {
        String table = catalogue.productTable();
        Map<String, Long> counts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        counts.putAll(bySource.counts());
        if (productsSetAside() + catalogue.withoutId() > 0) {
            counts.merge(table, productsSetAside() + catalogue.withoutId(), Long::sum);
        }
        Stream<RowsSetAside.Entry> withoutId = catalogue.withoutId() == 0
                ? Stream.empty()
                : Stream.of(new RowsSetAside.Entry(
                        table, "NULL", catalogue.withoutId() + " skipped, for having no whole number as id"));
        Stream<RowsSetAside.Entry> repeated = repeatedIds.keySet().stream()
                .map(id -> new RowsSetAside.Entry(table, id.toString(), "another product has the same id"));
        Stream<RowsSetAside.Entry> refused = refusals.entrySet().stream()
                .map(each -> new RowsSetAside.Entry(
                        table, each.getKey().toString(), each.getValue().reason()));
        return new RowsSetAside(
                counts,
                Stream.concat(Stream.concat(withoutId, repeated), Stream.concat(refused, bySource.listed().stream()))
                        .limit(RowsSetAside.MOST_LISTED)
                        .toList());
    }

    private List<Long> select(Predicate<Refusal> wanted) {
        return refusals.entrySet().stream()
                .filter(each -> wanted.test(each.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
