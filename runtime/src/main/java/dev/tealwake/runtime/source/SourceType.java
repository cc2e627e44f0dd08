package dev.tealwake.runtime.source;

import dev.tealwake.runtime.settings.Section;
import java.util.List;
import java.util.ServiceLoader;

/** A kind of source. Connectors list theirs for {@link ServiceLoader}. */
public interface SourceType {
    /** The values of {@code type:} that select it. */
    List<String> names();

    /** Reads the keys that are particular to this kind, noting problems in the section. Connects to nothing. */
    Source.Opener configure(Section section);

    /**
     * Whether losing most of a table may be an accident, such as the wrong file, and must be allowed by an operator.
     * Only for sources without a log, whose snapshots can scan a table twice.
     */
    default boolean holdsMassDeletes() {
        return false;
    }
}
