package dev.tealwake.duckdbengine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest {
    /** The driver would pass over a setting that a new version had renamed. */
    @Test
    void anEngineDownloadsNothingAndStartsNoThreads(@TempDir Path scratch) {
        try (DuckDb db = new DuckDb(scratch)) {
            assertThat(db.rows("""
                            SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions'),
                              current_setting('threads'), current_setting('async_threads'), current_setting('memory_limit'),
                              current_setting('temp_directory')
                            """))
                    .containsExactly(List.of("false", "false", "1", "0", "953.6 MiB", scratch.toString()));
        }
    }
}
