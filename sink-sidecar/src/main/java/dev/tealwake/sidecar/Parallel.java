package dev.tealwake.sidecar;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Work on several threads, all of which has ended when a call returns or throws, so that the caller can clean up. */
final class Parallel {
    /** Threads are kept, since DuckDB's allocator hands an ended thread's memory back, and the next has to fault it in. */
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("lake-worker").daemon().factory());

    private Parallel() {}

    static <T> Future<T> start(Callable<T> work) {
        return THREADS.submit(work);
    }

    /** Starts no further item once one has failed. */
    static <T, R> List<R> map(List<T> items, int threads, Function<T, R> work) {
        Map<Integer, R> results = new ConcurrentSkipListMap<>();
        AtomicInteger next = new AtomicInteger();
        Callable<Boolean> worker = () -> {
            for (int item = next.getAndIncrement(); item < items.size(); item = next.getAndIncrement()) {
                try {
                    results.put(item, work.apply(items.get(item)));
                } catch (RuntimeException e) {
                    next.set(items.size());
                    throw e;
                }
            }
            return true;
        };
        await(Stream.generate(() -> start(worker))
                .limit(Math.min(threads, items.size()))
                .toList());
        return List.copyOf(results.values());
    }

    /** Throws the first failure. */
    static <T> List<T> await(List<Future<T>> tasks) {
        List<T> results = new ArrayList<>();
        RuntimeException failure = null;
        for (Future<T> task : tasks) {
            try {
                results.add(Tasks.await(task));
            } catch (RuntimeException e) {
                failure = requireNonNullElse(failure, e);
            }
        }
        if (failure != null) {
            throw failure;
        }
        return results;
    }
}
