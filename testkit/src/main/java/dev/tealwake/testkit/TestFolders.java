package dev.tealwake.testkit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tealwake.runtime.FileTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where tests find the project and keep servers' files. */
public final class TestFolders {
    private TestFolders() {}

    public static Path project() {
        return Path.of(System.getProperty("tealwake.root", ".."));
    }

    /** A file of the public test data beside the project. The test is skipped without it. */
    public static Path shared(String name) {
        Path path = project().resolve("../shared").resolve(name).normalize();
        assumeTrue(Files.exists(path), "needs ../shared/" + name);
        return path;
    }

    /** An empty folder under the module's {@code target}, for what outlives one test. */
    public static Path fresh(String name) {
        Path folder = Path.of("target", "test-run", System.getProperty("tealwake.fork", ""), name)
                .toAbsolutePath();
        try {
            FileTrees.delete(folder);
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
