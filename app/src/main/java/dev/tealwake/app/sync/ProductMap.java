package dev.tealwake.app.sync;

import dev.tealwake.runtime.settings.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** {@code config/product-sync-map.json}, as the shop sink's {@code catalogue} setting. */
final class ProductMap {
    private static final String FILE = "config/product-sync-map.json";
    private static final String JOINS = "lookupJoins";

    /** The file's name for each of the sink's keys. */
    private static final Map<String, String> PRODUCT_KEYS = Map.ofEntries(
            Map.entry("table", "productTable"),
            Map.entry("id", "productIdColumn"),
            Map.entry("code", "codeColumn"),
            Map.entry("description", "descriptionColumn"),
            Map.entry("barcode", "barcodeColumn"),
            Map.entry("price", "priceColumn"),
            Map.entry("size", "sizeColumn"),
            Map.entry("visible", "visibleColumn"),
            Map.entry("image", "imageUrl1Column"));

    private static final Map<String, String> JOIN_KEYS =
            Map.of("table", "table", "from", "fromColumn", "key", "keyColumn", "name", "nameColumn", "via", "via");
    private static final Pattern SETTING =
            Pattern.compile("(?:sinks\\.shop\\.)?catalogue\\.(?:joins\\.(\\w+)\\.)?(\\w+):");

    /** @param table its default, which the leg's source has to be told to read */
    private record Join(String setting, String name, String table) {}

    private static final List<Join> LOOKUPS = List.of(
            new Join("sub_category", "subCategory", "tblSubCategory"),
            new Join("category", "category", "tblCategory"),
            new Join("item", "item", "tblItem"),
            new Join("gender", "gender", "tblSex"),
            new Join("era", "era", "tblLocation"));

    private final Map<String, Object> catalogue = new HashMap<>();
    private final List<String> tables = new ArrayList<>();

    ProductMap(EnvFile env) {
        Section file = EnvFile.literalSection(JsonFile.read(env, FILE), env.folder());
        Map<String, String> product = translate(file, PRODUCT_KEYS);
        product.remove("barcode", "");
        catalogue.putAll(product);
        tables.add(product.getOrDefault("table", "tblProduct"));
        Section given = file.section(JOINS);
        Map<String, Object> joins = new HashMap<>();
        for (Join lookup : LOOKUPS) {
            Map<String, String> join = translate(given.section(lookup.name()), JOIN_KEYS);
            join.replace("via", "subCategory", "sub_category");
            joins.put(lookup.setting(), join);
            tables.add(join.getOrDefault("table", lookup.table()));
        }
        catalogue.put("joins", joins);
        tables.removeIf(String::isEmpty);
        file.problems().forEach(problem -> env.problem(FILE, problem));
    }

    /** The sink's message, with the file's name for any key in it. */
    static String inOwnTerms(String message) {
        return SETTING.matcher(message)
                .replaceAll(key -> FILE + ": "
                        + LOOKUPS.stream()
                                .filter(lookup -> lookup.setting().equals(key.group(1)))
                                .findAny()
                                .map(lookup -> JOINS + "." + lookup.name() + "."
                                        + JOIN_KEYS.getOrDefault(key.group(2), key.group(2)))
                                .orElse(PRODUCT_KEYS.getOrDefault(key.group(2), key.group(2)))
                        + ":");
    }

    Map<String, Object> catalogue() {
        return catalogue;
    }

    /** The only tables that the shop's leg reads. */
    List<String> tables() {
        return tables;
    }

    private static Map<String, String> translate(Section section, Map<String, String> keys) {
        Map<String, String> settings = new HashMap<>();
        keys.forEach((setting, key) ->
                Optional.ofNullable(section.optionalText(key)).ifPresent(name -> settings.put(setting, name.strip())));
        return settings;
    }
}
