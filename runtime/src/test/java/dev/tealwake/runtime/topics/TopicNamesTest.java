package dev.tealwake.runtime.topics;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TopicNamesTest {
    @Test
    void plainNamesStayReadable() {
        assertThat(TopicNames.DEFAULT.table("acme", "order_line")).isEqualTo("tealwake.acme.order_line");
    }

    @Test
    void anyNamesGiveLegalTopicsThatKafkaTellsApart() {
        Random random = new Random(1);
        List<String> pieces = List.of("a", "_", ".", "-", "2e", "5f", "/", "é", "x".repeat(120));
        Supplier<String> name = () -> random.ints(1 + random.nextInt(4), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
        Map<String, List<String>> owners = new HashMap<>();
        for (int i = 0; i < 50_000; i++) {
            List<String> owner = List.of(name.get(), name.get());
            String topic = TopicNames.DEFAULT.table(owner.get(0), owner.get(1));
            assertThat(topic).matches("[a-zA-Z0-9._-]{1,249}");
            assertThat(owners.computeIfAbsent(topic.replace('.', '_'), _ -> owner))
                    .isEqualTo(owner);
        }
    }

    @Test
    void namesThatDifferOnlyInCaseCanBeKeptApartOnAnyDisk() {
        TopicNames names = new TopicNames("tealwake", true);
        assertThat(names.table("hire", "Item")).isEqualTo("tealwake.hire.-49tem");
        assertThat(names.table("hire", "item")).isEqualTo("tealwake.hire.item");
    }
}
