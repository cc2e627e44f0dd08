package dev.tealwake.runtime.pipeline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tealwake.runtime.settings.NamePatterns;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.settings.SettingsException;
import dev.tealwake.runtime.sink.Sink;
import dev.tealwake.runtime.sink.SinkSettings;
import dev.tealwake.runtime.sink.SinkType;
import dev.tealwake.runtime.source.SourceSettings;
import dev.tealwake.runtime.source.SourceType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The active sources, and the sinks that take from any of them. */
public record PipelineSettings(List<SourceSettings> sources, List<SinkSettings> sinks) {
    /** Names become parts of file names, so they can hold nothing that leads to another folder. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,63}");

    /** Reads {@code sources} and {@code sinks} with the installed connectors, noting problems in the section. */
    public static PipelineSettings read(Section root) {
        return read(root, ServiceLoader.load(SourceType.class), ServiceLoader.load(SinkType.class));
    }

    public static PipelineSettings read(Section root, Iterable<SourceType> sourceTypes, Iterable<SinkType> sinkTypes) {
        Section sources = root.section("sources");
        if (sources.names().isEmpty()) {
            root.problem("sources", "needs at least one source");
        }
        List<SourceSettings> active = readSources(sources, sourceTypes);
        return new PipelineSettings(active, readSinks(root.section("sinks"), sinkTypes, sources.names(), active));
    }

    public Optional<SourceSettings> source(String name) {
        return sources.stream()
                .filter(source -> source.name().equalsIgnoreCase(name))
                .findAny();
    }

    /** For a name that a user typed on the command line. */
    public SourceSettings requireSource(String name) {
        return source(name)
                .orElseThrow(() -> new SettingsException(name + " is not one of the active sources: "
                        + sources.stream().map(SourceSettings::name).collect(joining(", "))));
    }

    public SinkSettings requireSink(String name) {
        return sink(name)
                .orElseThrow(() -> new SettingsException(name + " is not one of the active sinks: "
                        + sinks.stream().map(SinkSettings::name).collect(joining(", "))));
    }

    /** As {@link #only}, for work that needs both ends: naming only one kind keeps all of the other. */
    public PipelineSettings endToEnd(List<String> names) {
        PipelineSettings chosen = only(names);
        return new PipelineSettings(
                chosen.sources().isEmpty() ? sources : chosen.sources(),
                chosen.sinks().isEmpty() ? sinks : chosen.sinks());
    }

    public Optional<SinkSettings> sink(String name) {
        return sinks.stream().filter(sink -> sink.name().equalsIgnoreCase(name)).findAny();
    }

    /**
     * Keeps the named sources and sinks. Naming both kinds also limits the sinks to those sources, so that one tenant
     * can be run from end to end. No names keep all.
     */
    public PipelineSettings only(List<String> names) {
        if (names.isEmpty()) {
            return this;
        }
        List<String> unknown = names.stream()
                .filter(name -> source(name).isEmpty() && sink(name).isEmpty())
                .map(name -> "--only: " + name + " is not an active source or sink")
                .toList();
        if (!unknown.isEmpty()) {
            throw new SettingsException(unknown);
        }
        NamePatterns named = new NamePatterns(names);
        List<SourceSettings> kept =
                sources.stream().filter(source -> named.matches(source.name())).toList();
        return new PipelineSettings(
                kept,
                sinks.stream()
                        .filter(sink -> named.matches(sink.name()))
                        .map(sink -> new SinkSettings(
                                sink.name(),
                                sink.type(),
                                sink.sources().stream()
                                        .filter(source -> kept.isEmpty() || named.matches(source))
                                        .toList(),
                                sink.sink(),
                                sink.guardedSources()))
                        .filter(sink -> !sink.sources().isEmpty())
                        .toList());
    }

    private static List<SourceSettings> readSources(Section all, Iterable<SourceType> installed) {
        Map<String, SourceType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        installed.forEach(type -> type.names().forEach(name -> types.put(name, type)));
        List<SourceSettings> sources = new ArrayList<>();
        for (String name : all.names()) {
            Section section = all.section(name);
            type(all, name, section, types).ifPresent(type -> sources.add(SourceSettings.read(name, section, type)));
        }
        return sources;
    }

    private static List<SinkSettings> readSinks(
            Section all, Iterable<SinkType> installed, List<String> sourceNames, List<SourceSettings> active) {
        Map<String, SinkType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        installed.forEach(type -> types.put(type.name(), type));
        Map<String, String> writers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> guarded = active.stream()
                .filter(SourceSettings::holdsMassDeletes)
                .map(SourceSettings::name)
                .collect(toSet());
        List<SinkSettings> sinks = new ArrayList<>();
        for (String name : all.names()) {
            if (sourceNames.stream().anyMatch(name::equalsIgnoreCase)) {
                all.problem(name, "a source has this name too. Rename one");
            }
            Section section = all.section(name);
            type(all, name, section, types).ifPresent(type -> {
                List<String> from = from(section, sourceNames, active);
                Sink sink = type.configure(section, from);
                for (String source : from) {
                    String other = writers.putIfAbsent(sink.location(source), name + " from " + source);
                    if (other != null) {
                        all.problem(
                                name,
                                "would write " + source + " to " + sink.location(source) + ", as would " + other
                                        + ". Give each its own, for example with {source} in its path, url or schema");
                    }
                }
                if (!from.isEmpty()) {
                    sinks.add(new SinkSettings(name, type.name(), from, sink, guarded));
                }
            });
        }
        return sinks;
    }

    private static List<String> from(Section sink, List<String> sourceNames, List<SourceSettings> active) {
        NamePatterns from = new NamePatterns(sink.texts("from", List.of("*")));
        for (String pattern : from.patterns()) {
            if (!sourceNames.isEmpty()
                    && sourceNames.stream().noneMatch(source -> NamePatterns.matches(pattern, source))) {
                sink.problem("from", pattern + " matches none of the sources: " + String.join(", ", sourceNames));
            }
        }
        return active.stream().map(SourceSettings::name).filter(from::matches).toList();
    }

    /** Empty if the entry is inactive or of no known type, in which case its other keys are not checked. */
    private static <T> Optional<T> type(Section parent, String name, Section entry, Map<String, T> types) {
        if (!NAME.matcher(name).matches()) {
            parent.problem(
                    name, "a name has up to 64 letters, digits, '_', '-' and '.', and does not start with '-' or '.'");
        }
        T type = null;
        if (entry.flag("active", true)) {
            type = types.get(requireNonNullElse(entry.optionalText("type"), "").strip());
            if (type == null) {
                entry.problem("type", "must be one of: " + String.join(", ", types.keySet()));
            }
        }
        if (type == null) {
            entry.skipOtherKeys();
        }
        return Optional.ofNullable(type);
    }
}
