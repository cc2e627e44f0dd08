package dev.tealwake.access;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.source.Selection;
import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.topics.LogPosition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An Access file. Each snapshot is a poll, which has found the whole file sound before a row is published. */
final class AccessSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(AccessSource.class);

    private final String name;
    private final AccessFile file;
    private final Poller poller;
    private final Set<String> warnings = new HashSet<>();
    private @Nullable Reading latest;
    private Duration paused = Duration.ZERO;

    /** @param pause gives a writer time to finish */
    AccessSource(String name, AccessFile file, Selection selection, Runnable pause) {
        this.name = name;
        this.file = file;
        poller = new Poller(file, selection, () -> {
            Deadline start = Deadline.now();
            pause.run();
            paused = paused.plus(start.elapsed());
        });
    }

    @Override
    public String origin() {
        return "access:" + file.path().toAbsolutePath();
    }

    @Override
    public Snapshot snapshot(@Nullable LogPosition notBefore) {
        long time = System.currentTimeMillis();
        Map<String, Census> before = latest == null ? Map.of() : latest.censuses();
        paused = Duration.ZERO;
        Reading reading = poller.poll();
        latest = reading;
        return new AccessSnapshot(reading, before, time, paused);
    }

    @Override
    public void logNotes() {
        oddities(requireNonNull(latest)).stream()
                .filter(warnings::add)
                .forEach(warning -> LOG.warn("{}.{}", name, warning));
    }

    @Override
    public List<Finding> check() {
        Reading reading;
        try {
            reading = poller.poll();
        } catch (PipelineException e) {
            return List.of(Finding.problem(PipelineException.describe(e)));
        }
        List<String> notes = new ArrayList<>(List.of("Changes are polled, since an Access file has no log"));
        notes.addAll(oddities(reading));
        return notes.stream().map(Finding::note).toList();
    }

    private static List<String> oddities(Reading reading) {
        List<String> oddities = new ArrayList<>();
        for (String table : reading.linkedTables()) {
            oddities.add(table + " is a link to another database, and is skipped. Add that one as a source of its own");
        }
        reading.censuses().forEach((table, census) -> {
            if (census.headerSurplus() != 0) {
                oddities.add(table + " has a wrong row count in its header, so its rows are taken as read. "
                        + "Compact and Repair in Access corrects the count");
            }
        });
        return oddities;
    }

    @Override
    public boolean wasDropped(String table) {
        return true;
    }

    @Override
    public boolean leavesOut(String table) {
        return requireNonNull(latest).isLeftOutChild(table);
    }

    @Override
    public void close() {
        poller.close();
    }
}
