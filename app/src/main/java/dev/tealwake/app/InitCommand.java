package dev.tealwake.app;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.pipeline.PipelineSettings;
import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.settings.SettingsException;
import dev.tealwake.runtime.source.DirectScan;
import dev.tealwake.runtime.source.SourceTable;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Look at a source, and write a short settings file for it.")
final class InitCommand implements Callable<Integer> {
    @Mixin
    SettingsOption config = new SettingsOption();

    @Parameters(paramLabel = "URL-or-FILE", description = "A JDBC URL, or an Access file.")
    String argument = "";

    @Option(
            names = {"-u", "--user"},
            description = "The database user. The password is asked for, or taken from TEALWAKE_PASSWORD.")
    @Nullable
    String user;

    @Override
    public Integer call() throws IOException {
        Path file = config.file.toAbsolutePath().normalize();
        Path folder = requireNonNull(file.getParent());
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new SettingsException(config.file + " exists, and is left as it is. Name another file with -c");
        }
        NewSource source = NewSource.of(argument, folder);
        Optional.ofNullable(user).ifPresent(name -> source.keys().put("user", name));
        Path env = folder.resolve(".env");
        String saved = DotEnv.read(env).get(source.passwordVariable());
        String password = password(source, saved);
        if (saved != null && !saved.equals(password)) {
            throw new SettingsException(env + " holds another " + source.passwordVariable()
                    + ", and is left as it is. Remove that line, or give the same password");
        }

        List<SourceTable> tables = list(source, password, folder);
        Files.createDirectories(folder);
        if (saved == null && password != null) {
            DotEnvWriter.add(env, source.passwordVariable(), password);
        }
        Files.writeString(file, StarterFile.text(source, password != null, tables), StandardOpenOption.CREATE_NEW);
        System.out.println(
                "Wrote " + config.file + (saved == null && password != null ? ", with the password in .env" : "")
                        + ". Next: `tealwake check`, then `tealwake run`.");
        return ExitCode.DONE;
    }

    @SuppressWarnings("SystemConsoleNull") // Without a terminal it is null, or else reads standard input.
    private static @Nullable String password(NewSource source, @Nullable String saved) {
        Optional<String> given = Stream.of(source.password(), System.getenv("TEALWAKE_PASSWORD"), saved)
                .filter(Objects::nonNull)
                .findFirst();
        Console console = System.console();
        if (given.isPresent() || !source.keys().containsKey("user")) {
            return given.orElse(null);
        }
        if (console == null) {
            System.err.println(
                    "There is no terminal to ask for a password on. Set TEALWAKE_PASSWORD if the user has one.");
            return null;
        }
        char[] typed = console.readPassword("Password for %s: ", source.keys().get("user"));
        return typed == null ? null : new String(typed);
    }

    /** Prints the source's tables and views, and returns them. */
    private static List<SourceTable> list(NewSource source, @Nullable String password, Path folder) {
        Map<String, String> keys = new HashMap<>(Map.of("include", "*", "views", "*"));
        source.keys().forEach((key, value) -> keys.put(key, Section.literal(value)));
        Optional.ofNullable(password).ifPresent(text -> keys.put("password", Section.literal(text)));
        Section root = Section.root(Map.of("sources", Map.of(source.name(), keys)), folder, Map.of());
        PipelineSettings settings = PipelineSettings.read(root);
        root.finish();

        try (DirectScan scan =
                new DirectScan(settings.sources().get(0), Path.of(System.getProperty("java.io.tmpdir")))) {
            List<SourceTable> tables = scan.tables();
            int width = tables.stream()
                    .mapToInt(table -> table.name().length())
                    .max()
                    .orElseThrow(
                            () -> new PipelineException(
                                    "It shows no table or view. Check the database's name, and that the user has SELECT on it"));
            for (SourceTable table : tables) {
                String facts = table.view()
                        ? "view"
                        : describeSize(scan.estimateRows(table)) + ", "
                                + (table.key().isEmpty() ? "no primary key" : "key " + String.join(", ", table.key()));
                System.out.println(
                        "  " + table.name() + " ".repeat(width - table.name().length() + 2) + facts);
            }
            return tables;
        }
    }

    /** A server's estimate lags behind, and is zero for a small table that has just been filled. */
    private static String describeSize(long rows) {
        return rows < 2 ? "few rows or none" : String.format(Locale.ROOT, "about %,d rows", rows);
    }
}
