package dev.tealwake.shop;

import dev.tealwake.runtime.settings.Section;
import java.util.Locale;
import java.util.function.Function;

/**
 * One shop sink's settings.
 *
 * @param servers the shop of each source
 * @param chunkSize the most products in one statement
 * @param maxRetries how often a run that is to end tries again after a connection error
 */
record ShopSettings(
        Function<String, ShopServer> servers,
        int chunkSize,
        int maxRetries,
        boolean hidesWithdrawn,
        LogSettings log,
        CatalogueMap catalogue) {
    static ShopSettings read(Section section) {
        String text = section.text("url").strip();
        // A faulty URL is noted, and its stand-in is never opened.
        String url = section.parsed("url", _ -> ShopServer.checked(text)).orElse("jdbc:mysql://invalid/{source}");
        String user = section.optionalText("user");
        String password = section.optionalText("password");
        return new ShopSettings(
                source -> new ShopServer(url.replace("{source}", source), user, password),
                section.number("chunk_size", 500, 1, 5000),
                section.number("max_retries", 3, 0, Integer.MAX_VALUE),
                section.parsed("on_withdrawn", ShopSettings::hides).orElse(false),
                LogSettings.read(section),
                CatalogueMap.read(section.section("catalogue")));
    }

    ShopServer server(String source) {
        return servers.apply(source);
    }

    private static boolean hides(String choice) {
        return switch (choice.strip().toLowerCase(Locale.ROOT)) {
            case "hide" -> true;
            case "leave" -> false;
            default -> throw new IllegalArgumentException("must be leave or hide");
        };
    }
}
