package dev.tealwake.sqlserver;

import static dev.tealwake.testkit.Waiting.eventually;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.Tasks;
import dev.tealwake.runtime.source.ChangeLog;
import dev.tealwake.runtime.source.LogLostException;
import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.topics.LogPosition;
import io.debezium.connector.sqlserver.Lsn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CdcTest extends OnFakeDatabase {
    private final FakeTable first = table("a", 1);
    private final FakeTable second = table("b", 1);
    private final FakeCapture capture = database.capture;

    CdcTest() {
        capture.enable(first);
        capture.enable(second);
        settings.put("capture", "cdc");
    }

    private LogPosition savedPosition() {
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null)) {
            return snapshot.position();
        }
    }

    /** What the log says of the work, which is done after the snapshot has been taken. */
    private List<String> heard(LogPosition from, Runnable work) {
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null);
                ChangeLog log = source.follow(requireNonNullElse(from, snapshot.position()))) {
            work.run();
            Heard heard = new Heard(name -> described(snapshot, name));
            for (LogPosition end = snapshot.latestPosition(); log.position().isBefore(end); ) {
                log.read(heard, end, Duration.ZERO);
            }
            return heard.lines.stream().distinct().toList();
        }
    }

    @Test
    void givesEachChangeOnceAcrossARestart() {
        database.commit(() -> database.insert("a", 2, "before the position"));
        LogPosition saved = savedPosition();
        database.commit(() -> database.update("a", 1, 1, "new"));
        assertThat(heard(saved, () -> database.commit(() -> database.update("b", 1, 5, "moved"))))
                .containsExactly("a: 1|row > 1|new", "b: 1|row > -", "b: - > 5|moved");
    }

    @Test
    void endsEachReadBetweenTransactions() {
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null);
                ChangeLog log = source.follow(snapshot.position())) {
            IntStream.range(2, 4502)
                    .forEach(id -> database.commit(() -> {
                        database.insert("a", id, "row");
                        database.insert("b", id, "row");
                    }));
            List<Integer> sizes = new ArrayList<>();
            for (LogPosition end = snapshot.latestPosition(); log.position().isBefore(end); ) {
                Heard heard = new Heard(name -> described(snapshot, name));
                log.read(heard, end, Duration.ZERO);
                assertThat(heard.lines).filteredOn(line -> line.startsWith("a")).hasSize(heard.lines.size() / 2);
                sizes.add(heard.lines.size());
            }
            assertThat(sizes).hasSize(3);
            assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(9000);
        }
    }

    @Test
    void waitsForTheJobToCaptureWhatAScanSaw() {
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null)) {
            capture.behind = true;
            database.commit(() -> database.insert("a", 2, "not captured yet"));
            assertThat(scan(snapshot, "a")).hasSize(2);
            int asked = capture.asked.get();
            Future<LogPosition> latest = Tasks.start("latest", snapshot::latestPosition);
            eventually(() -> assertThat(capture.asked).hasValueGreaterThan(asked + 2));
            assertThat(latest).isNotDone();
            capture.behind = false;
            assertThat(snapshot.position().isBefore(Tasks.await(latest))).isTrue();
        }
    }

    @Test
    void keepsTimeMovingWhileNothingIsWrittenAndFailsWhenTheJobStops() {
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null);
                ChangeLog log = source.follow(snapshot.position())) {
            long now = System.currentTimeMillis();
            Heard heard = new Heard(name -> described(snapshot, name));
            eventually(() -> {
                log.read(heard, null, Duration.ofMillis(50));
                assertThat(log.time()).isGreaterThan(now);
            });
            assertThat(heard.lines).isEmpty();
            capture.running = false;
            assertThatThrownBy(() -> log.read(heard, log.position(), Duration.ZERO))
                    .hasMessageContaining("Start SQL Server Agent");
        }
    }

    @Test
    void readsAgainOnlyTheTableWhoseChangesWereCleanedUp() {
        Runnable loseChanges = () -> {
            database.commit(() -> database.update("a", 1, 1, "lost"));
            database.commit(() -> database.insert("b", 2, "kept"));
            capture.cleanUp(first);
        };
        assertThat(heard(null, loseChanges)).as("while running").containsExactly("b: - > 2|kept", "stale a");
        LogPosition saved = savedPosition();
        loseChanges.run();
        assertThat(heard(saved, () -> {})).as("while stopped").containsExactly("b: - > 2|kept", "stale a");
    }

    @Test
    void refusesAPositionThatNoLongerMeansWhatItDid() {
        Map<String, Runnable> mishaps = Map.of(
                "restored", () -> capture.fork = "second",
                "have been altered", () -> capture.enable(first),
                "no longer has",
                        () -> {
                            database.commit(() -> database.delete("b", 1));
                            capture.cleanUpAll();
                        });
        mishaps.forEach((cause, mishap) -> {
            LogPosition saved = savedPosition();
            mishap.run();
            assertThatThrownBy(() -> heard(saved, () -> {}))
                    .isInstanceOf(LogLostException.class)
                    .hasMessageContaining(cause);
        });
    }

    @Test
    void stopsATableWhoseInstanceLacksAColumn() {
        assertThat(heard(null, () -> database.commit(() -> first.add("extra", "int"))))
                .containsExactly("stale a", "structure");
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null)) {
            assertThatThrownBy(() -> scan(snapshot, "a"))
                    .isInstanceOf(TableException.class)
                    .hasMessageContaining("sp_cdc_enable_table", "@source_name = N'a'");
            assertThat(scan(snapshot, "b")).hasSize(1);
        }
    }

    @Test
    void stopsATableThatGetsRowLevelSecurity() {
        assertThat(heard(null, () -> database.commit(() -> first.filtered = true)))
                .containsExactly("stale a", "structure");
        assertThat(heard(null, () -> database.commit(() -> database.insert("a", 2, "another tenant's"))))
                .containsExactly("stale a");
        try (Source source = open();
                Snapshot snapshot = source.snapshot(null)) {
            assertThatThrownBy(() -> scan(snapshot, "a"))
                    .isInstanceOf(TableException.class)
                    .hasMessageContaining("a has row-level security");
            assertThat(scan(snapshot, "b")).hasSize(1);
        }
    }

    @Test
    void pollsByDefaultIfASelectedTableHasRowLevelSecurity() {
        settings.remove("capture");
        first.filtered = true;
        assertThat(savedPosition()).isNull();
        settings.put("exclude", "a");
        assertThat(savedPosition()).isNotNull();
    }

    @Test
    void readsATableAgainIfItsChangesAreNotSound() {
        assertThat(heard(null, () -> database.commit(() -> capture.enable(first))))
                .as("a replaced instance")
                .containsExactly("stale a", "structure");
        assertThat(heard(null, () -> database.commit(() -> capture.log(first, 3, first.row(1, "half an update")))))
                .containsExactly("stale a");
        assertThat(heard(null, () -> database.commit(() -> capture.log(first, 2, first.row(null, "no key")))))
                .containsExactly("stale a");
        assertThat(heard(null, () -> database.commit(() -> capture.log(first, 2, first.row(1L, "retyped")))))
                .containsExactly("stale a");
    }

    @Test
    void refreshesViewsAfterAnyChange() {
        settings.putAll(Map.of("include", "a", "views", "*"));
        table("view", 1).view = true;
        assertThat(heard(null, () -> database.commit(() -> database.delete("b", 1))))
                .containsExactly("stale view");
    }

    @Test
    void ordersPositionsAsTheServerOrdersLsns() {
        Random random = new Random(6);
        for (int i = 0; i < 1000; i++) {
            byte[] one = new byte[10];
            random.nextBytes(one);
            byte[] other = one.clone();
            other[random.nextInt(10)] = (byte) random.nextInt();
            LogPosition position = Lsns.position(Lsn.valueOf(one));
            assertThat(Lsns.lsn(position).getBinary()).isEqualTo(one);
            assertThat(position.isBefore(Lsns.position(Lsn.valueOf(other))))
                    .isEqualTo(Arrays.compareUnsigned(one, other) < 0);
        }
    }
}
