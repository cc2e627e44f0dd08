package dev.tealwake.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.runtime.source.Snapshot;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer that has paused halfway leaves a file that is stable and sound, and holds half of its change. */
class SecondReadTest extends OnAccess {
    private byte[] whole;

    @BeforeEach
    void createTables() throws IOException {
        file.edit(database -> {
            TestFile.fill(TestFile.keyed("item").toTable(database), 1, 4);
            TestFile.fill(TestFile.keyless("scan").toTable(database), 1, 4);
        });
        whole = file.bytes();
        poll();
        pauses = 0;
    }

    private void delete(String table, int id) {
        file.edit(database -> TestFile.delete(database.getTable(table), id, id));
    }

    private void rename(int id, String name) {
        file.edit(database -> TestFile.set(database.getTable("item"), id, "name", name));
    }

    /** Writes during each pause in which the next poll waits for the file to rest. */
    private void keepBusy() {
        for (int id = 11; id <= 13; id++) {
            int added = id;
            duringPauses.add(() -> file.edit(database -> TestFile.fill(database.getTable("scan"), added, added)));
        }
    }

    @Test
    void pausesOnceForAChangeAndNeverWithoutOne() {
        poll();
        assertThat(pauses).isZero();
        rename(1, "changed");
        delete("item", 2);
        assertThat(lines(poll(), "item")).containsExactly("1|changed", "3|row 3", "4|row 4");
        assertThat(pauses).isOne();
    }

    @Test
    void givesAnUpdateTogetherWithTheOneThatFollowsIt() {
        rename(1, "paid");
        duringPauses.add(() -> rename(2, "received"));
        Snapshot snapshot = poll();
        assertThat(lines(snapshot, "item")).contains("1|paid", "2|received");
        assertThat(snapshot.paused()).isPositive();
    }

    @Test
    void takesAFileThatNeverRests() {
        rename(1, "changed");
        keepBusy();
        assertThat(lines(poll(), "scan")).hasSize(7);
        assertThat(pauses).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"item", "scan"})
    void keepsRowsThatTheWriterPutsBack(String table) {
        delete(table, 2);
        keepBusy();
        duringPauses.add(() -> file.edit(database -> TestFile.fill(database.getTable(table), 2, 2)));
        assertThat(lines(poll(), table)).contains("2|row 2");
    }

    @Test
    void keepsRowsThatTheWriterPutsBackJustAfterAStart() {
        restartSource();
        delete("item", 2);
        duringPauses.add(() -> file.write(whole));
        assertThat(lines(poll(), "item")).hasSize(4);
    }

    @Test
    void keepsATableThatTheWriterPutsBack() {
        file.edit(database -> TestFile.drop(database, "scan"));
        duringPauses.add(() -> file.write(whole));
        assertThat(names(poll())).containsExactly("item", "scan");
    }

    @Test
    void givesADeleteTogetherWithTheInsertThatFollowsIt() {
        delete("item", 2);
        duringPauses.add(() -> file.edit(database -> database.getTable("item").addRow(5, "row 2")));
        assertThat(lines(poll(), "item")).containsExactly("1|row 1", "3|row 3", "4|row 4", "5|row 2");
    }

    @Test
    void keepsUpWithAWriterThatNeverStopsDeleting() {
        delete("item", 1);
        keepBusy();
        duringPauses.add(() -> delete("item", 2));
        assertThat(lines(poll(), "item")).containsExactly("2|row 2", "3|row 3", "4|row 4");
        keepBusy();
        duringPauses.add(() -> delete("item", 3));
        assertThat(lines(poll(), "item")).containsExactly("3|row 3", "4|row 4");
    }

    @Test
    void believesNoReadWhileOtherRowsAreMissingEachTime() {
        delete("item", 1);
        keepBusy();
        for (int i = 1; i <= 10; i++) {
            int id = 1 + i % 2;
            duringPauses.add(() -> {
                file.write(whole);
                delete("item", id);
            });
        }
        assertThatThrownBy(this::poll).hasMessageContaining("Rows keep leaving");
    }
}
