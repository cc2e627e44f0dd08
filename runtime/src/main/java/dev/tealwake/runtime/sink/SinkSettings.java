package dev.tealwake.runtime.sink;

import java.util.List;
import java.util.Set;

/**
 * One entry of {@code sinks:}, with {@code from} resolved to the names of active sources.
 *
 * @param guardedSources those that hold mass deletes, which may run in another process
 */
public record SinkSettings(String name, String type, List<String> sources, Sink sink, Set<String> guardedSources) {
    public SinkSettings(String name, String type, List<String> sources, Sink sink) {
        this(name, type, sources, sink, Set.of());
    }
}
