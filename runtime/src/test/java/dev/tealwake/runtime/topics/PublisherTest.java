package dev.tealwake.runtime.topics;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class PublisherTest {
    @Test
    void asksForTheCommitOnlyOnceKafkaHasTheCheckpoint() {
        MockProducer<byte[], byte[]> kafka =
                new MockProducer<>(false, null, new ByteArraySerializer(), new ByteArraySerializer()) {
                    @Override
                    public void commitTransaction() {
                        assertThat(flushed()).isTrue();
                        super.commitTransaction();
                    }
                };
        try (Publisher publisher = new Publisher(kafka, "checkpoints", 1 << 20)) {
            publisher.commit(Checkpoint.EMPTY);
        }
        assertThat(kafka.history()).extracting(ProducerRecord::topic).containsExactly("checkpoints");
    }
}
