package dev.tealwake.sidecar;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.runtime.sink.Target;
import dev.tealwake.testkit.LocalPostgres;
import dev.tealwake.testkit.LocalS3;
import dev.tealwake.testkit.SlowLink;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong around a commit without ending the process. */
class FailuresTest {
    @TempDir
    Path folder;

    @Test
    void aCommitThatSucceedsAfterItsConnectionIsLostAddsItsRowsOnce() throws Exception {
        String catalog = LocalPostgres.newDatabase();
        TestLake lake = TestLake.of(folder, catalog + "&socketTimeout=2");
        try (Target target = lake.open();
                Connection admin = DriverManager.getConnection(catalog);
                Statement statement = admin.createStatement()) {
            TestLake.feed(target, 1).write(10);
            statement.execute("""
                    CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(2.5); RETURN NULL; END';
                    CREATE CONSTRAINT TRIGGER slow_commit AFTER UPDATE OF revision ON tealwake_sources
                    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION linger()""");
            assertThatThrownBy(() -> TestLake.feed(target, 1).write(10)).hasMessageContaining("I/O error");
            statement.execute("DROP TRIGGER slow_commit ON tealwake_sources");
        }
        lake.assertHolds(20);
        try (Target target = lake.open()) {
            TestLake.feed(target, 1).write(10);
        }
        lake.assertHolds(30);
    }

    @Test
    void anUploadOutlastsABusyServer() throws Exception {
        try (SlowLink link = new SlowLink(LocalS3.shared().port(), Duration.ZERO)) {
            TestLake lake = TestLake.create(folder, false).onS3(link.endpoint());
            try (Target target = lake.open()) {
                link.refuseNext(2);
                TestLake.feed(target, 1).write(10);
                link.refuseNext(0);
            }
            lake.assertHolds(10);
        }
    }
}
