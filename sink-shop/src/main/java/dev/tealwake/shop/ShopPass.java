package dev.tealwake.shop;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/**
 * One pass that makes the shop's rows equal to the catalogue, writing only what differs.
 *
 * <p>A row is held by the product that it names, for as long as that is live and has the row's code. That is read from
 * the shop each time, so the holder keeps its code through restarts, replays and the loss of Kafka.
 */
final class ShopPass {
    /** Keeps a statement within the smallest {@code max_allowed_packet} that servers come with. */
    private static final int CHUNK_CHARACTERS = 512 << 10;

    private final Catalogue catalogue;
    private final Leftovers leftovers;
    private final ShopRows shop;
    private final ShopSettings settings;
    private final Runnable meanwhile;
    private final Set<Long> refused = new TreeSet<>();
    private long upserted;
    private long hidden;

    ShopPass(Catalogue catalogue, Leftovers leftovers, ShopRows shop, ShopSettings settings, Runnable meanwhile) {
        this.catalogue = catalogue;
        this.leftovers = leftovers;
        this.shop = shop;
        this.settings = settings;
        this.meanwhile = meanwhile;
    }

    long upserted() {
        return upserted;
    }

    long hidden() {
        return hidden;
    }

    /** Brings over the catalogue's changes, which the caller clears once they are committed. */
    void run() {
        if (catalogue.changes().isEverything()) {
            compareAll();
        } else {
            applyChanges(catalogue.changes());
        }
    }

    /** Tries products that the shop refused. One at a time, since a chunk that fails uses up an id for each row. */
    void retry(List<Long> ids) {
        ids.forEach(id -> publish(LongStream.of(id)));
    }

    private void compareAll() {
        leftovers.clear();
        publish(catalogue.ids());
        retryRefused();
        for (List<ShopRow> page = shop.after(-1, settings.chunkSize());
                !page.isEmpty();
                page = shop.after(page.getLast().id(), settings.chunkSize())) {
            release(page);
        }
    }

    private void applyChanges(Changes changes) {
        Set<Long> ids = new TreeSet<>(changes.products());
        ids.addAll(leftovers.awaiting(changes.formerCodes().keySet()));
        publish(LongStream.concat(ids.stream().mapToLong(Long::longValue), catalogue.joinedToChanges())
                .sorted()
                .distinct());
        retryRefused();
        List<String> codes = List.copyOf(changes.formerCodes().values());
        for (int start = 0; start < codes.size(); start += settings.chunkSize()) {
            release(shop.byCode(codes.subList(start, Math.min(codes.size(), start + settings.chunkSize())))
                    .values());
        }
    }

    /** A product may have clashed with a value that a later one then gave up. */
    private void retryRefused() {
        for (long before = 0; before < upserted && !refused.isEmpty(); ) {
            before = upserted;
            List<Long> ids = List.copyOf(refused);
            refused.clear();
            retry(ids);
        }
    }

    private void publish(LongStream ids) {
        List<Product> chunk = new ArrayList<>();
        int characters = 0;
        for (PrimitiveIterator.OfLong each = ids.iterator(); each.hasNext(); ) {
            long id = each.nextLong();
            leftovers.reconsider(id);
            Product product = catalogue.product(id);
            if (product != null && product.fault() != null) {
                leftovers.refuse(product, product.fault());
            } else if (product != null) {
                if (chunk.size() == settings.chunkSize() || characters + product.size() > CHUNK_CHARACTERS) {
                    upsert(chunk);
                    chunk.clear();
                    characters = 0;
                }
                chunk.add(product);
                characters += product.size();
            }
        }
        upsert(chunk);
    }

    private void upsert(List<Product> products) {
        for (List<Product> open = products; !open.isEmpty(); ) {
            meanwhile.run();
            open = upsertOnePerCode(open);
        }
    }

    /** Returns the products that want the same code as an earlier one, and have to see how that fared. */
    private List<Product> upsertOnePerCode(List<Product> products) {
        Map<String, ShopRow> rows =
                shop.byCode(products.stream().map(Product::code).toList());
        Set<Long> heldRows = held(rows.values());
        Set<Object> wanted = new HashSet<>();
        List<Product> later = new ArrayList<>();
        List<Product> inserts = new ArrayList<>();
        List<ShopRows.Update> updates = new ArrayList<>();
        for (Product product : products) {
            ShopRow row = rows.get(product.code());
            Long holder = row != null && heldRows.contains(row.id()) ? row.productId() : null;
            if (holder != null && holder != product.id()) {
                leftovers.awaitCode(product, holder);
            } else if (!wanted.add(row == null ? Text.fold(product.code()) : (Object) row.id())) {
                later.add(product);
            } else if (row == null) {
                inserts.add(product);
            } else {
                leftovers.held(row);
                List<Field> fields = product.differences(row);
                if (!fields.isEmpty()) {
                    updates.add(new ShopRows.Update(product, row, fields));
                }
            }
        }
        write(updates.stream().map(ShopRows.Update::product).toList(), () -> shop.update(updates));
        write(inserts, () -> shop.insert(inserts));
        return later;
    }

    /** Halves a chunk that the shop refuses, until the products to blame stand alone. */
    private void write(List<Product> products, Runnable statement) {
        if (products.isEmpty()) {
            return;
        }
        try {
            statement.run();
            upserted += products.size();
        } catch (ShopFailure e) {
            String reason = e.refusal();
            if (products.size() > 1) {
                upsert(products.subList(0, products.size() / 2));
                upsert(products.subList(products.size() / 2, products.size()));
            } else {
                leftovers.refuse(products.get(0), reason);
                refused.add(products.get(0).id());
                release(shop.byCode(List.of(products.get(0).code())).values());
            }
        }
    }

    /** Counts, and perhaps hides, those of the rows whose product was withdrawn or took another code. */
    private void release(Collection<ShopRow> rows) {
        meanwhile.run();
        Set<Long> heldRows = held(rows);
        List<ShopRow> abandoned = rows.stream()
                .filter(row -> row.productId() != null && !heldRows.contains(row.id()))
                .distinct()
                .toList();
        abandoned.forEach(leftovers::abandoned);
        List<ShopRow> visible =
                abandoned.stream().filter(row -> !row.isHidden()).toList();
        if (settings.hidesWithdrawn() && !visible.isEmpty()) {
            shop.hide(visible);
            hidden += visible.size();
        }
    }

    /** The ids of those rows that their products hold. */
    private Set<Long> held(Collection<ShopRow> rows) {
        Set<Long> held = new HashSet<>();
        Map<Long, String> otherCodes = new HashMap<>();
        for (ShopRow row : rows) {
            Long product = row.productId();
            String code = product == null ? null : catalogue.code(product);
            if (row.code().equals(code)) {
                held.add(row.id());
            } else if (code != null) {
                otherCodes.put(row.id(), code);
            }
        }
        Map<String, ShopRow> found = shop.byCode(otherCodes.values());
        otherCodes.forEach((id, code) -> {
            ShopRow row = found.get(code);
            if (row != null && row.id() == id) {
                held.add(id);
            }
        });
        return held;
    }
}
