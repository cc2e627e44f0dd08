package dev.tealwake.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.topics.Checkpoint;
import dev.tealwake.runtime.topics.CheckpointReader;
import dev.tealwake.runtime.topics.Cluster;
import dev.tealwake.runtime.topics.Publisher;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewestCheckpointTest {
    @Test
    void aReaderThatWasBusySkipsWhatItHadFetchedBefore() {
        Cluster cluster = TestKafka.cluster();
        String source = TestKafka.uniqueName("busy");
        cluster.createSourceTopics(List.of(source));
        try (Publisher publisher = new Publisher(cluster, source, 1 << 20);
                CheckpointReader reader = new CheckpointReader(cluster, source)) {
            reader.poll(Duration.ofMillis(50));
            assertThat(reader.skipToNewest()).isFalse();
            // A commit's marker is written after it returns, but before the next commit does.
            for (long time = 1; time <= 5; time++) {
                publisher.commit(new Checkpoint(Checkpoint.FORMAT, "", null, "", time, 0, 0, null, false, List.of()));
            }
            assertThat(reader.skipToNewest()).isTrue();
            assertThat(reader.newest().time()).isBetween(4L, 5L);
        }
    }
}
