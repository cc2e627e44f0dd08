package dev.tealwake.testkit;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Deadline;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Tests wait on conditions, and never sleep. */
public final class Waiting {
    private Waiting() {}

    /** Repeats the assertions until they hold. Costly ones rest for longer, to leave the cores to what they wait for. */
    public static void eventually(ThrowingRunnable assertions) {
        AtomicReference<Duration> lastTry = new AtomicReference<>(Duration.ZERO);
        Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval((_, _) -> Duration.ofMillis(
                        Math.clamp(3 * requireNonNull(lastTry.get()).toMillis(), 25, 2000)))
                .atMost(Duration.ofSeconds(Long.getLong("tealwake.wait", 60)))
                .ignoreExceptions()
                .untilAsserted(() -> {
                    Deadline start = Deadline.now();
                    try {
                        assertions.run();
                    } finally {
                        lastTry.set(start.elapsed());
                    }
                });
    }
}
