package dev.tealwake.app.sync;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.pipeline.PipelineSettings;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.settings.SettingsException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Translates {@code .env} and the files in {@code config} into the ordinary settings of each leg that is to run. */
final class SyncSettings {
    static final String MIRROR_SWITCH = "SYNC_ACCESS_TO_SQL_EXPRESS";
    static final String SHOP_SWITCH = "SYNC_SQL_EXPRESS_TO_MYSQL";
    private static final String VIEWS = "config/access-views.json";

    /** A mirror belongs to the source of one name, and topics are named after it, so these must never change. */
    private static final String ACCESS = "access";

    private static final String CATALOGUE = "catalogue";

    /** What the connectors' messages call things, and what users of {@code sync} do. */
    private static final List<Map.Entry<String, String>> TERMS = List.of(
            Map.entry("^(sinks\\.mirror|sources\\.catalogue)\\.url:", MirrorAddress.KEY + ":"),
            Map.entry("^sinks\\.shop\\.log_url:", ShopKeys.API_URL + ":"),
            Map.entry("^sinks\\.shop\\.log_key:", ShopKeys.API_KEY + ":"),
            Map.entry("sinks\\.mirror\\.views\\.|(?<=Check )views\\.", VIEWS + ": "),
            Map.entry("^tables\\.(.*)\\.key names", AccessKeys.OVERRIDES + ": $1 names"),
            Map.entry(
                    "^the settings name (.*), which is not among.*",
                    AccessKeys.OVERRIDES + ": the Access file has no table $1"),
            Map.entry("`path`", AccessKeys.PATH),
            Map.entry("`password`(?= to its database password)", "ACCESS_DB_PASSWORD"),
            Map.entry("(Cannot reach the shop.*)`url`", "$1MYSQL_HOST and MYSQL_PORT"),
            Map.entry("`user`, `password`", "MYSQL_USER, MYSQL_PASSWORD"),
            Map.entry("(`url`, )?`user` and `password`|`url`", MirrorAddress.KEY),
            Map.entry("tealwake resync .* --allow-deletes", "tealwake sync --allow-deletes"));

    private final Path folder;
    private final boolean runsMirror;
    private final boolean runsShop;
    private final boolean dryRun;
    private final Map<String, Object> access = new HashMap<>();
    private final Map<String, Object> mirror = new HashMap<>();
    private final Map<String, Object> catalogue = new HashMap<>();
    private final Map<String, Object> shop = new HashMap<>();

    /** Throws a {@link SettingsException} that lists every problem. */
    SyncSettings(Path folder, Mode mode) {
        this.folder = folder;
        EnvFile env = new EnvFile(folder);
        boolean mirrorIsOn = env.flag(MIRROR_SWITCH, true);
        boolean shopIsOn = env.flag(SHOP_SWITCH, true);
        if (!mirrorIsOn && !shopIsOn) {
            env.problem(MIRROR_SWITCH, "this or " + SHOP_SWITCH + " must be true");
        }
        runsMirror = mirrorIsOn && mode.includesMirror();
        runsShop = shopIsOn && mode.includesShop();
        dryRun = env.flag("SYNC_DRY_RUN", false);
        mirror.put("batch_size", env.number("SYNC_BATCH_SIZE", 5000, 1, 999_999_999));
        mirror.put("soft_delete", env.flag("SYNC_SOFT_DELETE_ENABLED", true));
        shop.put("max_retries", env.number("SYNC_MAX_RETRIES", 3, 0, Integer.MAX_VALUE));
        if (runsMirror || runsShop) {
            MirrorAddress.read(env).ifPresent(address -> {
                mirror.putAll(address.asSink());
                catalogue.putAll(address.asSource());
            });
        }
        if (runsMirror) {
            access.putAll(AccessKeys.read(env));
            mirror.put("views", JsonFile.read(env, VIEWS));
        }
        if (runsShop) {
            ProductMap map = new ProductMap(env);
            shop.putAll(ShopKeys.read(env));
            shop.put("catalogue", map.catalogue());
            catalogue.put("include", map.tables());
        }
        env.finish();
        // The connectors have their say before either leg writes anything.
        if (runsMirror) {
            accessToMirror();
        }
        if (runsShop) {
            mirrorToShop(null);
        }
    }

    static String inOwnTerms(String message) {
        String translated = ProductMap.inOwnTerms(message);
        for (Map.Entry<String, String> term : TERMS) {
            translated = translated.replaceAll(term.getKey(), term.getValue());
        }
        return translated;
    }

    boolean runsMirror() {
        return runsMirror;
    }

    boolean runsShop() {
        return runsShop;
    }

    boolean isDryRun() {
        return dryRun;
    }

    PipelineSettings accessToMirror() {
        return leg(ACCESS, access, "mirror", mirror);
    }

    /** @param note for the row in {@code shop_sync_log} */
    PipelineSettings mirrorToShop(@Nullable String note) {
        Map<String, Object> noted = new HashMap<>(shop);
        noted.put("log_note", requireNonNullElse(note, ""));
        return leg(CATALOGUE, catalogue, "shop", noted);
    }

    PipelineSettings accessToShop() {
        return leg(ACCESS, access, "shop", shop);
    }

    private PipelineSettings leg(
            String sourceName, Map<String, Object> source, String sinkName, Map<String, Object> sink) {
        Section root = EnvFile.literalSection(
                Map.of("sources", Map.of(sourceName, source), "sinks", Map.of(sinkName, sink)), folder);
        PipelineSettings settings = PipelineSettings.read(root);
        root.finish();
        return settings;
    }
}
