package dev.tealwake.sidecar;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.ducklake.CatalogAddress;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.sink.Sink;
import dev.tealwake.runtime.sink.SinkType;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** {@code type: ducklake}. */
public final class LakeSinkType implements SinkType {
    @Override
    public String name() {
        return "ducklake";
    }

    @Override
    public Sink configure(Section section, List<String> sources) {
        Function<String, CatalogAddress> catalog = catalog(section);
        String dataPath = section.parsed("data_path", text -> dataPath(text, section.folder()))
                .orElseGet(() -> dataPath("lake/data", section.folder()));
        if (sources.size() > 1
                && dataPath.contains("{source}")
                && !requireNonNullElse(section.optionalText("catalog"), "").contains("{source}")) {
            section.problem("data_path", "has {source}, so `catalog` needs it too. One catalog has one data path");
        }
        S3Settings s3 = S3Settings.read(section, dataPath);
        Path staging = section.path("staging", ".tealwake/staging").toAbsolutePath();
        long flushBytes = (long) section.number("flush_mb", 64, 1, 1024) << 20;
        Duration flushAge = section.duration("flush_after", Duration.ofSeconds(5));
        String decimalMark = section.decimalMark();
        List<Sidecar> sidecars = sidecars(section.section("sidecars"));
        return new LakeSink(source -> new Lake(
                source,
                catalog.apply(source),
                dataPath.replace("{source}", source),
                s3,
                staging,
                flushBytes,
                flushAge,
                decimalMark,
                sidecars,
                sources.size() == 1));
    }

    private static Function<String, CatalogAddress> catalog(Section section) {
        String user = section.optionalText("user");
        String password = section.optionalText("password");
        BiFunction<String, String, CatalogAddress> parser = (url, source) ->
                CatalogAddress.parse(url.replace("{source}", source), section.folder(), user, password);
        String url = section.parsed("catalog", text -> {
                    CatalogAddress _ = parser.apply(text, "source");
                    return text;
                })
                .orElse("jdbc:sqlite:lake/catalog.sqlite");
        return source -> parser.apply(url, source);
    }

    /** As the catalog holds it: absolute, with forward slashes, and ending in one. */
    private static String dataPath(String text, Path folder) {
        if (text.isBlank() || (text.contains("://") && !text.matches("s3://[^/?@]+(/[^?]*)?"))) {
            throw new IllegalArgumentException("must be a folder, or s3://BUCKET/PREFIX");
        }
        String path = text.contains("://")
                ? text
                : folder.resolve(text).toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
        return path.endsWith("/") ? path : path + "/";
    }

    private static List<Sidecar> sidecars(Section byBase) {
        List<Sidecar> sidecars = new ArrayList<>();
        for (String base : byBase.names()) {
            byBase.sections(base)
                    .forEach(entry -> sidecars.add(new Sidecar(base, entry.text("table"), entry.text("sql"))));
        }
        Set<String> tables = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        tables.addAll(byBase.names());
        sidecars.stream()
                .filter(sidecar -> !tables.add(sidecar.table()))
                .forEach(sidecar -> byBase.problem(
                        sidecar.base(), sidecar.table() + " is the name of another table or sidecar. Rename it"));
        return sidecars;
    }
}
