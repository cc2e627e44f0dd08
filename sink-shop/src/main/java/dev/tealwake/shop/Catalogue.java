package dev.tealwake.shop;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.schemas.Operation;
import dev.tealwake.schemas.RowReader;
import dev.tealwake.schemas.TableSchema;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** The products and their lookups, a store for each table, and the join between them. For one thread. */
final class Catalogue {
    private static final String PRODUCTS = "products";
    private static final double SHARE_OF_HEAP = 0.45;

    private final CatalogueMap map;
    private final long memoryLimit;
    private final StoredTable products;
    private final Map<Lookup, StoredTable> lookups = new EnumMap<>(Lookup.class);
    private final Map<StoredTable, BiConsumer<@Nullable CatalogueRow, @Nullable CatalogueRow>> listeners =
            new LinkedHashMap<>();
    private final Changes changes = new Changes();
    private long withdrawn;
    private long withoutId;

    /** Takes a store for each of the {@link #storeNames}. */
    Catalogue(CatalogueMap map, Function<String, KeyValueStore<Bytes, byte[]>> stores, long memoryLimit) {
        this.map = map;
        this.memoryLimit = memoryLimit;
        map.lookups().forEach((lookup, table) -> {
            StoredTable stored = new StoredTable(table, stores.apply(lookup.setting()));
            lookups.put(lookup, stored);
            listeners.put(stored, (before, after) -> {
                changes.lookup(lookup, before);
                changes.lookup(lookup, after);
            });
        });
        products = new StoredTable(map.products(), stores.apply(PRODUCTS));
        listeners.put(products, (before, after) -> {
            count(before, -1);
            count(after, 1);
            changes.product(before, after);
        });
    }

    static List<String> storeNames() {
        return Stream.concat(Stream.of(PRODUCTS), Stream.of(Lookup.values()).map(Lookup::setting))
                .toList();
    }

    /** The bytes that each of so many catalogues in this process may take. */
    static long memoryLimit(int catalogues) {
        return (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP) / catalogues;
    }

    Set<StoredTable> tables() {
        return listeners.keySet();
    }

    String productTable() {
        return map.products().table().name();
    }

    Changes changes() {
        return changes;
    }

    /** How many products the catalogue still lists, but as withdrawn. */
    long withdrawn() {
        return withdrawn;
    }

    long withoutId() {
        return withoutId;
    }

    void replace(StoredTable table, TableSchema schema) {
        table.replace(schema);
        changes.everything();
        if (table.equals(products)) {
            withdrawn = 0;
            withoutId = 0;
        }
    }

    void apply(StoredTable table, Operation operation, RowReader event) {
        table.apply(operation, event, requireNonNull(listeners.get(table)));
        long bytes = 0;
        for (StoredTable each : tables()) {
            bytes += each.sizeInBytes();
        }
        if (bytes > memoryLimit) {
            throw new PipelineException("The catalogue needs more than the " + (memoryLimit >> 20)
                    + " MB of memory that it may take. Give Tealwake a larger heap, as with JAVA_OPTS=-Xmx4g");
        }
    }

    /** Whether any row has this id, even a withdrawn one. */
    boolean lists(long id) {
        return !products.find(Long.toString(id)).isEmpty();
    }

    /** Null unless the product is live. */
    @Nullable
    String code(long id) {
        CatalogueRow row = products.findLive(Long.toString(id));
        return row == null ? null : row.code();
    }

    /** Null unless the product is live. */
    @Nullable
    Product product(long id) {
        CatalogueRow row = products.findLive(Long.toString(id));
        if (row == null) {
            return null;
        }
        Map<Lookup, CatalogueRow> joined = new EnumMap<>(Lookup.class);
        lookups.forEach((lookup, table) -> {
            CatalogueRow owner =
                    map.via().containsKey(lookup) ? joined.get(map.via().get(lookup)) : row;
            String key = owner == null ? null : owner.get(lookup.reference());
            CatalogueRow found = key == null || key.isEmpty() ? null : table.findLive(key);
            if (found != null) {
                joined.put(lookup, found);
            }
        });
        return Product.of(id, row, joined);
    }

    /** How many live rows have this id besides the one that {@link #product} takes. */
    long repeats(long id) {
        return products.find(Long.toString(id)).stream()
                .filter(CatalogueRow::isLive)
                .skip(1)
                .count();
    }

    /** The ids of the live products, each once. */
    LongStream ids() {
        return ids(row -> true).distinct();
    }

    /** The ids of the live products that are joined to a lookup row that has changed. */
    LongStream joinedToChanges() {
        Map<Lookup, Set<String>> changed = changes.lookupKeys();
        if (changed.isEmpty()) {
            return LongStream.empty();
        }
        map.via()
                .forEach((lookup, through) -> requireNonNull(lookups.get(through))
                        .forEach(row -> {
                            if (changed.getOrDefault(lookup, Set.of()).contains(row.text(lookup.reference()))) {
                                changed.computeIfAbsent(through, _ -> new HashSet<>())
                                        .add(row.text(Cell.KEY));
                            }
                        }));
        return ids(row -> changed.entrySet().stream()
                .anyMatch(
                        keys -> keys.getValue().contains(row.text(keys.getKey().reference()))));
    }

    private LongStream ids(Predicate<CatalogueRow> wanted) {
        LongStream.Builder ids = LongStream.builder();
        products.forEach(row -> {
            Long id = wanted.test(row) && row.isLive() ? row.id() : null;
            if (id != null) {
                ids.add(id);
            }
        });
        return ids.build().sorted();
    }

    private void count(@Nullable CatalogueRow product, int step) {
        if (product != null && !product.isLive()) {
            withdrawn += step;
        } else if (product != null && product.id() == null) {
            withoutId += step;
        }
    }
}
