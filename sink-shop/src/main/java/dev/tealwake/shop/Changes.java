package dev.tealwake.shop;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has happened to the catalogue since the shop was last made equal to it. */
final class Changes {
    /** Beyond this many, comparing every product costs about the same and needs no list. */
    private static final int MOST_TRACKED = 100_000;

    private final Set<Long> products = new TreeSet<>();
    private final Map<Long, String> formerCodes = new HashMap<>();
    private final Map<Lookup, Set<String>> lookupKeys = new EnumMap<>(Lookup.class);
    private boolean everything = true;
    private int tracked;

    boolean isEverything() {
        return everything;
    }

    boolean isEmpty() {
        return !everything && tracked == 0;
    }

    Set<Long> products() {
        return products;
    }

    /** By product, the code that it had before it changed its code or was withdrawn. */
    Map<Long, String> formerCodes() {
        return formerCodes;
    }

    Map<Lookup, Set<String>> lookupKeys() {
        return lookupKeys;
    }

    void product(@Nullable CatalogueRow before, @Nullable CatalogueRow after) {
        if (!track()) {
            return;
        }
        Long formerId = before == null ? null : before.id();
        Long id = after == null ? null : after.id();
        Stream.of(formerId, id).filter(Objects::nonNull).forEach(products::add);
        if (before != null
                && formerId != null
                && before.isLive()
                && !(after != null
                        && after.isLive()
                        && formerId.equals(id)
                        && after.code().equals(before.code()))) {
            formerCodes.putIfAbsent(formerId, before.code());
        }
    }

    void lookup(Lookup lookup, @Nullable CatalogueRow row) {
        if (row != null && track()) {
            lookupKeys.computeIfAbsent(lookup, _ -> new HashSet<>()).add(row.text(Cell.KEY));
        }
    }

    /** Has every product compared with the shop. */
    void everything() {
        clear();
        everything = true;
    }

    void clear() {
        products.clear();
        formerCodes.clear();
        lookupKeys.clear();
        everything = false;
        tracked = 0;
    }

    private boolean track() {
        if (!everything && ++tracked > MOST_TRACKED) {
            everything();
        }
        return !everything;
    }
}
