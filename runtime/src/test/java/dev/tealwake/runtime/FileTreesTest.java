package dev.tealwake.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FileTreesTest {
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
    void deletesATreeButNotWhatItLinksTo(@TempDir Path folder) throws IOException {
        Path kept = Files.createDirectories(folder.resolve("kept/inner"));
        Path tree = folder.resolve("tree");
        Files.createSymbolicLink(Files.createDirectories(tree.resolve("inner")).resolve("link"), kept.getParent());
        FileTrees.delete(tree);
        FileTrees.delete(tree);
        assertThat(tree).doesNotExist();
        assertThat(kept).exists();
    }
}
