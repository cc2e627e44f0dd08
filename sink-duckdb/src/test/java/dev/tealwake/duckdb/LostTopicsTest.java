package dev.tealwake.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.pipeline.Pipeline;
import dev.tealwake.runtime.pipeline.RunOptions;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.source.Source;
import dev.tealwake.runtime.source.SourceType;
import dev.tealwake.runtime.topics.Cluster;
import dev.tealwake.runtime.topics.KafkaSettings;
import dev.tealwake.runtime.topics.Request;
import dev.tealwake.runtime.topics.TopicNames;
import dev.tealwake.testkit.MemorySource;
import dev.tealwake.testkit.TestKafka;
import dev.tealwake.testkit.TestPipeline;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The file outlives its topics, as when the data folder is deleted, and a table has lost most of its rows meanwhile. */
class LostTopicsTest extends OnDuckDb {
    private static final String COUNTS = "SELECT (SELECT count(*) FROM price), (SELECT count(*) FROM other)";

    private record Guarded(MemorySource source) implements SourceType {
        @Override
        public List<String> names() {
            return source.names();
        }

        @Override
        public Source.Opener configure(Section section) {
            return source.configure(section);
        }

        @Override
        public boolean holdsMassDeletes() {
            return true;
        }
    }

    private final Cluster fresh = new Cluster(
            new KafkaSettings(TestKafka.clientProperties(), new TopicNames(TestKafka.uniqueName("fresh")), 1, false));

    @AfterEach
    void disconnect() {
        fresh.close();
    }

    private void fill(String table, int rows) {
        source.create(table, PRICE);
        source.transaction(() -> IntStream.range(0, rows).forEach(id -> source.put(table, id, "1")));
    }

    private void loadThenLoseRows(SourceType type) {
        pipeline = new TestPipeline(folder, type, new DuckDbSinkType());
        pipeline.sinkSettings().put("path", "tenant.duckdb");
        fill("price", 100);
        fill("other", 100);
        assertThat(pipeline.once()).isEmpty();
        fill("price", 49);
        fill("other", 50);
    }

    private List<String> runOnFreshTopics(boolean fullLoad, String... only) {
        return Pipeline.start(
                        pipeline.settings().only(List.of(only)),
                        fresh,
                        new RunOptions(true, fullLoad, "test", folder.resolve("scratch")))
                .await();
    }

    @Test
    void aGuardedTableIsKeptUntilItsDeletesAreAllowed() throws SQLException {
        loadThenLoseRows(new Guarded(source));
        assertThat(runOnFreshTopics(false)).singleElement().asString().contains("\"price\" --allow-deletes");
        assertThat(query(COUNTS)).containsExactly("100|50");

        fresh.send(pipeline.source(), Request.resyncAllowingDeletes("other"));
        assertThat(runOnFreshTopics(true, pipeline.sink())).hasSize(1);
        assertThat(query("SELECT status, row_count FROM sync_state WHERE table_name = 'price'"))
                .containsExactly("failed|100");

        fresh.send(pipeline.source(), Request.resyncAllowingDeletes("price"));
        assertThat(runOnFreshTopics(false)).isEmpty();
        assertThat(query(COUNTS)).containsExactly("49|50");
    }

    @Test
    void anyOtherTableFollowsItsSource() throws SQLException {
        loadThenLoseRows(source);
        assertThat(runOnFreshTopics(false)).isEmpty();
        assertThat(query(COUNTS)).containsExactly("49|50");
    }
}
