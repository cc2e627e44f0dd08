package dev.tealwake.runtime.source;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.settings.Section;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One entry of {@code sources:}.
 *
 * @param scanShare the share of time that repeated scans may take
 * @param pollInterval the shortest pause between two polls of a source without a log
 * @param viewInterval how often a view is scanned although no table under it changed
 * @param partitions how many a new topic of its tables gets
 */
public record SourceSettings(
        String name,
        String type,
        Source.Opener opener,
        Selection selection,
        double scanShare,
        Duration pollInterval,
        Duration viewInterval,
        int partitions,
        boolean holdsMassDeletes) {
    private static final Pattern PERCENT = Pattern.compile("(100|[1-9][0-9]?)\\s*%");

    public static SourceSettings read(String name, Section section, SourceType type) {
        return new SourceSettings(
                name,
                requireNonNullElse(section.optionalText("type"), "").strip().toLowerCase(Locale.ROOT),
                type.configure(section),
                Selection.read(section),
                section.parsed("scan_share", SourceSettings::parseShare).orElse(0.25),
                section.duration("poll_interval", Duration.ofSeconds(1)),
                section.duration("view_interval", Duration.ofMinutes(15)),
                section.number("partitions", 1, 1, 64),
                type.holdsMassDeletes());
    }

    Source open() {
        return opener.open(name, selection);
    }

    private static double parseShare(String text) {
        Matcher match = PERCENT.matcher(text.strip());
        if (!match.matches()) {
            throw new IllegalArgumentException("must be a percentage from 1% to 100%");
        }
        return Integer.parseInt(match.group(1)) / 100.0;
    }
}
