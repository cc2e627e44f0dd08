package dev.tealwake.access;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.source.Selection;
import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.source.SourceTable;
import dev.tealwake.schemas.RowReader;
import dev.tealwake.schemas.Values;
import dev.tealwake.testkit.MemorySink;
import dev.tealwake.testkit.Rows;
import dev.tealwake.testkit.TestFolders;
import dev.tealwake.testkit.TestPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A file and a pipeline from it. The source can also be polled directly, with a writer acting in its pauses. */
abstract class OnAccess {
    @TempDir
    Path folder;

    final MemorySink sink = new MemorySink();
    final Queue<Runnable> duringPauses = new ArrayDeque<>();
    TestFile file;
    TestPipeline pipeline;
    int pauses;
    private Source source;

    @BeforeEach
    void createPipeline() throws IOException {
        file = new TestFile(folder.resolve("hire.mdb"));
        pipeline = new TestPipeline(folder, new AccessSourceType(), sink);
        pipeline.sourceSettings().putAll(Map.of("path", "hire.mdb", "poll_interval", "50ms", "scan_share", "100%"));
    }

    @AfterEach
    void stopPipeline() {
        pipeline.close();
        restartSource();
    }

    Snapshot poll() {
        if (source == null) {
            Selection selection = pipeline.settings().sources().get(0).selection();
            source = new AccessSource("hire", new AccessFile(file.path, null, null), selection, () -> {
                pauses++;
                requireNonNullElse(duringPauses.poll(), (Runnable) () -> {}).run();
            });
        }
        Snapshot snapshot = source.snapshot(null);
        source.logNotes();
        return snapshot;
    }

    void restartSource() {
        if (source != null) {
            source.close();
            source = null;
        }
    }

    static List<String> names(Snapshot snapshot) {
        return snapshot.tables().stream().map(SourceTable::name).toList();
    }

    static SourceTable table(Snapshot snapshot, String name) {
        return snapshot.tables().get(names(snapshot).indexOf(name));
    }

    static List<String> lines(Snapshot snapshot, String name) {
        SourceTable table = table(snapshot, name);
        List<List<Object>> rows = new ArrayList<>();
        snapshot.scan(
                table, List.of(), row -> rows.add(Values.read(new RowReader().at(row.bytes(), 0), table.columns())));
        return Rows.lines(rows);
    }

    /** Goes on with a copy of a public file, for what Jackcess cannot create. */
    void useShared(String name) throws IOException {
        file.write(Files.readAllBytes(TestFolders.shared("data/access/" + name)));
    }
}
