package dev.tealwake.access;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.Signal;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.source.SourceType;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;

/** {@code type: access}: an {@code .mdb} or {@code .accdb} file, which is polled. */
public final class AccessSourceType implements SourceType {
    /** How long a writer is given to finish before the file is read again. */
    private static final Duration SETTLING = Duration.ofMillis(250);

    @Override
    public List<String> names() {
        return List.of("access");
    }

    @Override
    public Source.Opener configure(Section section) {
        if (requireNonNullElse(section.optionalText("path"), "").isBlank()) {
            section.problem("path", "is required, such as data/hire.mdb");
        }
        AccessFile file = new AccessFile(
                section.path("path", ""),
                section.optionalText("password"),
                section.parsed("charset", AccessSourceType::charset).orElse(null));
        return (name, selection) -> new AccessSource(name, file, selection, () -> new Signal().await(SETTLING));
    }

    @Override
    public boolean holdsMassDeletes() {
        return true;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("must name a character set, such as windows-1251 or GBK", e);
        }
    }
}
