package dev.tealwake.sidecar;

import dev.tealwake.runtime.FileTrees;
import dev.tealwake.runtime.PipelineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Private folders for files on their way, and for what does not fit in memory. */
final class Staging {
    private static final Logger LOG = LoggerFactory.getLogger(Staging.class);

    private Staging() {}

    /** Makes a folder that only this user can read, and removes those of the same prefix, which a killed run left. */
    static Path create(Path parent, String prefix) {
        try (Stream<Path> old = Files.list(Files.createDirectories(parent))) {
            old.filter(folder -> String.valueOf(folder.getFileName()).startsWith(prefix))
                    .forEach(Staging::remove);
            return Files.createTempDirectory(parent, prefix);
        } catch (IOException e) {
            throw new PipelineException(
                    "Cannot write in " + parent + " (" + e + "). Check `staging`, and the permissions there.", e);
        }
    }

    /** Removes a file, or a folder with all in it. What cannot go now goes at the next start. */
    static void remove(Path path) {
        try {
            FileTrees.delete(path);
        } catch (IOException e) {
            LOG.debug("Cannot remove {}", path, e);
        }
    }
}
