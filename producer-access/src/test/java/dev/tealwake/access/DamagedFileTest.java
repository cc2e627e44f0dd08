package dev.tealwake.access;

import static dev.tealwake.access.TestFile.PAGE_BYTES;
import static dev.tealwake.testkit.Waiting.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.healthmarketscience.jackcess.ColumnBuilder;
import com.healthmarketscience.jackcess.DataType;
import com.healthmarketscience.jackcess.Table;
import com.healthmarketscience.jackcess.impl.TableImpl;
import dev.tealwake.runtime.source.Snapshot;
import dev.tealwake.testkit.Logs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No damaged file is taken for one with fewer rows, by a running source or by one that has just started. */
class DamagedFileTest extends OnAccess {
    private static final int ROWS = 2000;

    private byte[] sound;

    @BeforeEach
    void createTables() throws IOException {
        file.edit(database -> {
            TestFile.fill(TestFile.keyed("item").toTable(database), 1, ROWS);
            TestFile.fill(TestFile.keyless("scan").toTable(database), 1, ROWS);
        });
        sound = file.bytes();
        poll();
    }

    private void assertRefused(byte[] damaged, String sign) {
        file.write(damaged);
        assertRefused(sign);
    }

    private void assertRefused(String sign) {
        assertThatThrownBy(this::poll).hasMessageContaining("hire.mdb").hasMessageContaining(sign);
        restartSource();
        assertThatThrownBy(this::poll).hasMessageContaining(sign);
        file.write(sound);
        assertThat(lines(poll(), "item")).hasSize(ROWS);
    }

    private byte[] zeroed(int from, int to) {
        byte[] bytes = sound.clone();
        Arrays.fill(bytes, from, to, (byte) 0);
        return bytes;
    }

    @Test
    void refusesATruncatedFile() {
        for (int part = 0; part < 20; part++) {
            assertRefused(Arrays.copyOf(sound, sound.length / 20 * part), "Compact and Repair");
        }
    }

    @Test
    void refusesAFileWhoseTailIsStillZeros() {
        for (int part = 0; part < 20; part++) {
            assertRefused(zeroed(sound.length / 20 * part, sound.length), "Compact and Repair");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"item", "scan"})
    void refusesAZeroedPageOrHalfOfOne(String table) throws IOException {
        int page = file.pageOf(table, "id", 1000);
        assertRefused(zeroed(page, page + PAGE_BYTES), "the table " + table + ": a page is blank");
        assertRefused(zeroed(page, page + PAGE_BYTES / 2), "a page is blank");
        assertRefused(zeroed(page + PAGE_BYTES / 2, page + PAGE_BYTES), "a row is blank");
    }

    @Test
    void refusesADamagedListOfTables() throws IOException {
        int page = file.pageOf("MSysObjects", "Name", "scan");
        assertRefused(zeroed(page, page + PAGE_BYTES), "Compact and Repair");
        assertRefused(zeroed(page + PAGE_BYTES / 2, page + PAGE_BYTES), "Compact and Repair");
    }

    @Test
    void readsRightOrRefusesWhicheverPageIsZeroed() {
        List<String> items = lines(poll(), "item");
        int refusals = 0;
        for (int page = 0; page < sound.length; page += PAGE_BYTES) {
            file.write(zeroed(page, page + PAGE_BYTES));
            try {
                Snapshot snapshot = poll();
                assertThat(names(snapshot)).containsExactly("item", "scan");
                assertThat(lines(snapshot, "item")).isEqualTo(items);
                assertThat(lines(snapshot, "scan")).isEqualTo(items);
            } catch (UnreadableException e) {
                refusals++;
            }
        }
        assertThat(refusals).isGreaterThan(20);
    }

    @Test
    void refusesRowsThatAppearTwice() throws IOException {
        byte[] bytes = sound.clone();
        System.arraycopy(sound, file.pageOf("item", "id", 1), bytes, file.pageOf("item", "id", 1000), PAGE_BYTES);
        assertRefused(bytes, "two rows have the same primary key");
    }

    @Test
    void refusesAnOldPageThatLacksRowsOfTheIndex() throws IOException {
        int page = file.pageOf("item", "id", ROWS);
        byte[] bytes = file.edited(database -> TestFile.fill(database.getTable("item"), ROWS + 1, ROWS + 2));
        System.arraycopy(sound, page, bytes, page, PAGE_BYTES);
        assertRefused(bytes, "rows that its index lists are missing");
    }

    @Test
    void refusesAMemoThatIsCutShort() {
        byte[] bytes = file.edited(database -> TestFile.keyed("note")
                .addColumn(new ColumnBuilder("body", DataType.MEMO))
                .toTable(database)
                .addRow(1, "short", "marker"));
        // A short memo follows its 12-byte header, which starts with its length.
        int text = new String(bytes, ISO_8859_1).indexOf("m\0a\0r\0k\0e\0r\0");
        bytes[text - 12]++;
        assertRefused(bytes, "the table note: a long value is cut short");
    }

    @Test
    void refusesAFileThatHasGoneOrCannotBeOpened() throws IOException {
        Files.delete(file.path);
        assertRefused("does not exist");

        // Opening a folder fails as opening a file does that Windows has locked.
        Files.delete(file.path);
        Files.createDirectory(file.path);
        assertThatThrownBy(this::poll).hasMessageContaining("exclusive mode");
    }

    @Test
    void triesAgainWithinThePollWhileTheFileIsBeingReplaced() throws IOException {
        Files.delete(file.path);
        duringPauses.add(() -> file.write(Arrays.copyOf(sound, sound.length / 2)));
        duringPauses.add(() -> file.write(sound));
        Snapshot snapshot = poll();
        assertThat(duringPauses).isEmpty();
        assertThat(snapshot.tables()).hasSize(2).allMatch(snapshot::isUnchanged);
    }

    @Test
    void scansItsOwnCopyWhateverHappensToTheFile() throws IOException {
        Snapshot snapshot = poll();
        List<String> rows = lines(snapshot, "item");
        Files.write(file.path, new byte[sound.length]);
        assertThat(lines(snapshot, "item")).isEqualTo(rows);
        Files.write(file.path, new byte[PAGE_BYTES]);
        assertThat(lines(snapshot, "item")).isEqualTo(rows);
        file.write(new byte[0]);
        assertThat(lines(snapshot, "item")).isEqualTo(rows);
    }

    @Test
    void copiesAgainIfTheFileChangedWhileItWasCopied() {
        Fingerprint before = Fingerprint.of(file.path, bytes -> {});
        file.edit(database -> database.getTable("item").addRow(0, "late"));
        try (PrivateCopy copy = PrivateCopy.take(file.path, before, 0, () -> {})) {
            assertThat(copy.fingerprint().matches(before)).isFalse();
            assertThat(copy.fingerprint().matches(Fingerprint.of(file.path, bytes -> {})))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, ROWS + 5})
    void acceptsAWrongHeaderCountOnceItHasPersisted(int count) {
        AtomicInteger header = new AtomicInteger();
        byte[] bytes = file.edited(database -> {
            Table table = database.getTable("item");
            header.set(((TableImpl) table).getTableDefPageNumber() * PAGE_BYTES
                    + ((TableImpl) table).getFormat().OFFSET_NUM_ROWS);
        });
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(header.get(), count);
        file.write(bytes);
        pauses = 0;
        try (Logs logs = new Logs()) {
            assertThat(lines(poll(), "item")).hasSize(ROWS);
            assertThat(pauses).isOne();
            assertThat(logs.text()).contains("hire.item has a wrong row count");
        }
    }

    @Test
    void publishesNothingOfADamagedPollNotEvenItsSoundTables() throws IOException {
        pipeline.start();
        eventually(() -> assertThat(sink.state().lines("scan")).hasSize(ROWS));
        int page = file.pageOf("scan", "id", 1000);
        byte[] next = file.edited(database -> TestFile.set(database.getTable("item"), 1, "name", "changed"));
        byte[] damaged = next.clone();
        Arrays.fill(damaged, page, page + PAGE_BYTES, (byte) 0);

        file.write(damaged);
        eventually(() -> assertThat(pipeline.checkpoint().error()).contains("the table scan: a page is blank"));
        assertThat(pipeline.events("item")).hasSize(ROWS);

        file.write(next);
        eventually(() -> assertThat(sink.state().lines("item")).contains("1|changed"));
        assertThat(pipeline.events("item")).hasSize(ROWS + 1);
        assertThat(pipeline.events("scan")).hasSize(ROWS);
    }
}
