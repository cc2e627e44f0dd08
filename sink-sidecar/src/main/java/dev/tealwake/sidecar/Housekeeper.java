package dev.tealwake.sidecar;

import static java.util.Objects.requireNonNull;

import dev.tealwake.ducklake.LakeSchema;
import dev.tealwake.ducklake.LakeTable;
import dev.tealwake.runtime.Backoff;
import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.Tasks;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes abandoned files and merges small ones, on a thread of its own. A failure is logged, and costs only space or speed. */
final class Housekeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeper.class);

    /** So that a lake that is only ever written by short runs is looked after too. */
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

    private final Session session;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("lake-housekeeper").daemon().factory());
    private final Map<Long, LakeTable> waiting = new ConcurrentHashMap<>();
    private final Backoff warnings = new Backoff();
    private volatile @Nullable Deadline end;

    Housekeeper(Session session) {
        this.session = session;
    }

    void start(Contents contents) {
        // In the first term there is no earlier one.
        if (session.bookkeeping().names().term() > 1) {
            submit("remove abandoned files", () -> sweep(contents.schema()));
        }
        mergeAfter(LakeState.EMPTY, contents);
    }

    /** Looks at the tables that have grown since the earlier state. */
    void mergeAfter(LakeState earlier, Contents now) {
        now.state().bases().values().stream()
                .filter(base -> !base.equals(earlier.bases().get(base.name())) && base.isIntactIn(now.schema()))
                .flatMap(base -> Stream.concat(Stream.of(base.name()), base.sidecars().keySet().stream()))
                .flatMap(name -> Stream.ofNullable(now.schema().tables().get(name)))
                .forEach(table -> {
                    if (waiting.put(table.id(), table) == null) {
                        submit(
                                "merge the files of " + table.name(),
                                () -> merge(requireNonNull(waiting.remove(table.id()))));
                    }
                });
    }

    @Override
    public void close() {
        end = Deadline.after(TIME_TO_FINISH);
        Tasks.await(thread.submit(() -> true));
        thread.shutdown();
    }

    private void sweep(LakeSchema schema) {
        FileNames names = session.bookkeeping().names();
        long[] registered = session.catalog().read(metadata -> {
            LongStream.Builder serials = LongStream.builder();
            metadata.forEachPath(names.prefix(), path -> serials.add(FileNames.serial(path)));
            return serials.build().sorted().toArray();
        });
        session.workspace().store().sweep(schema.location(), path -> {
            cancelIfOutOfTime();
            return names.isFromAnEarlierTerm(path) && Arrays.binarySearch(registered, FileNames.serial(path)) < 0;
        });
    }

    private void merge(LakeTable table) {
        while (new Merger(session).mergeOnce(table)) {
            cancelIfOutOfTime();
        }
    }

    private void submit(String what, Runnable work) {
        thread.execute(() -> {
            try {
                cancelIfOutOfTime();
                work.run();
            } catch (CancellationException e) {
                LOG.debug("No time to {}", what);
            } catch (RuntimeException e) {
                if (warnings.isDue()) {
                    warnings.fail();
                    LOG.warn(
                            "{}: cannot {} in the lake for now: {}",
                            session.lake().source(),
                            what,
                            PipelineException.describe(e));
                }
            }
        });
    }

    private void cancelIfOutOfTime() {
        Deadline deadline = end;
        if (deadline != null && deadline.hasPassed()) {
            throw new CancellationException();
        }
    }
}
