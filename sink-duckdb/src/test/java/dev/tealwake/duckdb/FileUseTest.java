package dev.tealwake.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileUseTest {
    @TempDir
    Path folder;

    @Test
    @EnabledOnOs({OS.LINUX, OS.WINDOWS})
    void aFileIsInUseWhileItIsOpenOrHasAnotherName() throws IOException {
        FileUse use = FileUse.in(folder).orElseThrow();
        Path file = Files.writeString(folder.resolve("version"), "rows");
        try (InputStream _ = Files.newInputStream(file)) {
            assertThat(use.isUnused(file)).isFalse();
        }
        assertThat(use.isUnused(file)).isTrue();
        Files.createLink(folder.resolve("backup"), file);
        assertThat(use.isUnused(file)).isFalse();
    }

    @Test
    void noVersionIsKeptWhereTheSystemCannotTell() {
        assertThat(new Spares(null).wants(1 << 30)).isFalse();
    }
}
