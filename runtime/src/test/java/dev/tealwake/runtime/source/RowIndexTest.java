package dev.tealwake.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.schemas.Row;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowIndexTest {
    @TempDir
    Path folder;

    @Test
    void behavesLikeAMapAcrossManyPagesAndLeavesNoFile() {
        Random random = new Random(1);
        RowIndex index = new RowIndex(folder);
        Map<String, Long> model = new HashMap<>();
        for (int scan = 0; scan < 3; scan++) {
            index.beginScan();
            Set<String> unseen = new HashSet<>(model.keySet());
            for (int i = 0; i < 100_000; i++) {
                int id = random.nextInt(120_000);
                String key = id + "-".repeat(id % 200 == 0 ? RowIndex.MAX_KEY_BYTES - 6 : id % 50);
                unseen.remove(key);
                if (random.nextInt(5) == 0) {
                    assertThat(index.remove(key.getBytes(UTF_8))).isEqualTo(model.remove(key) != null);
                } else {
                    long hash = random.nextInt(2);
                    Long before = model.put(key, hash);
                    assertThat(index.put(key.getBytes(UTF_8), hash))
                            .isEqualTo(
                                    before == null
                                            ? RowIndex.Previous.ABSENT
                                            : before == hash ? RowIndex.Previous.SAME : RowIndex.Previous.DIFFERENT);
                }
            }
            Set<String> reported = new HashSet<>();
            index.forEachUnseen(key -> reported.add(new String(key, UTF_8)));
            assertThat(reported.equals(unseen)).isTrue();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void findsKeysThatCameInOrderWhenTheyAreAskedForOutOfOrder() {
        Random random = new Random(2);
        RowIndex index = new RowIndex(folder);
        Set<Long> model = new HashSet<>();
        for (long id = 0; id < 50_000; id += 1 + random.nextInt(3)) {
            long next = random.nextInt(2000) == 0 ? random.nextLong(id + 1) : id;
            Row key = new Row();
            key.addLong(next);
            assertThat(index.put(Arrays.copyOf(key.bytes(), key.length()), 0))
                    .isEqualTo(model.add(next) ? RowIndex.Previous.ABSENT : RowIndex.Previous.SAME);
        }
        assertThat(index.size()).isEqualTo(model.size());
    }
}
