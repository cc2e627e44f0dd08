package dev.tealwake.status;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What earlier looks saw, from which come rates and lag charts. */
final class History {
    private static final int POINTS = 60;
    private static final long MILLIS_PER_POINT = 5000;
    private static final long RATE_MILLIS = 10_000;

    private record Sample(long time, double value) {}

    private final Map<String, Deque<Sample>> counts = new HashMap<>();
    private final Map<String, Deque<Sample>> lags = new HashMap<>();

    /** Notes a growing count, and returns by how much it has grown each second of late. */
    double rate(String key, long time, long count) {
        Deque<Sample> samples = counts.computeIfAbsent(key, _ -> new ArrayDeque<>());
        while (samples.size() > 1 && time - samples.getFirst().time() > RATE_MILLIS) {
            samples.removeFirst();
        }
        samples.addLast(new Sample(time, (double) count));
        Sample first = samples.getFirst();
        return time == first.time()
                ? 0
                : Math.rint(Math.max(0, (count - first.value()) * 10_000 / (time - first.time()))) / 10;
    }

    /** Notes a lag, and returns the worst of each interval. */
    List<Double> lags(String key, long time, double lag) {
        Deque<Sample> points = lags.computeIfAbsent(key, _ -> new ArrayDeque<>());
        long interval = time / MILLIS_PER_POINT;
        double earlier = !points.isEmpty() && points.getLast().time() == interval
                ? points.removeLast().value()
                : 0;
        points.addLast(new Sample(interval, Math.max(earlier, lag)));
        if (points.size() > POINTS) {
            points.removeFirst();
        }
        return points.stream().map(Sample::value).toList();
    }
}
