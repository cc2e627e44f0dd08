package dev.tealwake.shop;

import static java.util.Objects.requireNonNull;

import dev.tealwake.schemas.NumericText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A live product, joined, as the shop is to show it.
 *
 * @param values without those that are NULL
 * @param fault why it cannot be shown, if so
 */
record Product(
        long id,
        Map<Field, String> values,
        @Nullable String image,
        @Nullable String fault) {
    private static final int IMAGE_LENGTH = 512;

    static Product of(long id, CatalogueRow row, Map<Lookup, CatalogueRow> joined) {
        Map<Field, String> values = new EnumMap<>(Field.class);
        BiConsumer<Field, @Nullable String> optional =
                (field, text) -> values.compute(field, (_, _) -> Text.optional(text, field.length()));
        values.put(Field.SQLEXPRESS_PRODUCT_ID, Long.toString(id));
        values.put(Field.CODE, row.code());
        values.put(Field.DESCRIPTION, Text.trim(row.text(Cell.NAME)));
        values.put(Field.SLUG, Text.slug(id, row.text(Cell.CODE), row.text(Cell.NAME)));
        values.put(Field.IS_VISIBLE, row.get(Cell.VISIBLE) == null ? "0" : "1");
        optional.accept(Field.BARCODE, row.get(Cell.BARCODE));
        optional.accept(Field.SIZE, row.get(Cell.SIZE));
        joined.forEach((lookup, found) -> optional.accept(lookup.field(), found.get(Cell.NAME)));
        String price = row.get(Cell.PRICE);
        String fault = null;
        try {
            if (price != null) {
                values.put(Field.PRICE, Text.number(new BigDecimal(price).setScale(2, RoundingMode.HALF_UP)));
            }
        } catch (NumberFormatException e) {
            fault = NumericText.AMBIGUOUS.equals(price)
                    ? "its price can be read in two ways. Set `decimal_mark` on the source"
                    : "its price is not a number";
        }
        return new Product(id, values, Text.optional(row.get(Cell.IMAGE), IMAGE_LENGTH), fault);
    }

    String code() {
        return requireNonNull(values.get(Field.CODE));
    }

    /** Roughly the characters that it adds to a statement. */
    int size() {
        return 512 + requireNonNull(values.get(Field.DESCRIPTION)).length();
    }

    /** The fields in which the shop's row differs. */
    List<Field> differences(ShopRow row) {
        return Field.ALL.stream()
                .filter(field -> !Objects.equals(values.get(field), row.values().get(field)))
                .toList();
    }
}
