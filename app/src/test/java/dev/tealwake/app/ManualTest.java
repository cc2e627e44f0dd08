package dev.tealwake.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tealwake.runtime.settings.Section;
import dev.tealwake.runtime.sink.SinkType;
import dev.tealwake.runtime.source.SourceType;
import dev.tealwake.testkit.TestFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Keeps the manual in step with the product. */
class ManualTest {
    private static final Map<String, String> PAGES = Map.of(
            "mariadb",
            "mariadb",
            "mysql",
            "mariadb",
            "sqlserver",
            "sqlserver",
            "access",
            "access",
            "duckdb",
            "duckdb",
            "mirror",
            "mirror",
            "shop",
            "shop",
            "ducklake",
            "lake");

    @TempDir
    Path folder;

    static Stream<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(TestFolders.project().resolve("docs"))) {
            return Stream.concat(
                    Stream.of(TestFolders.project().resolve("README.md")),
                    docs.filter(page -> page.toString().endsWith(".md")).toList().stream());
        }
    }

    static List<String> blocks(Path page, String language) throws IOException {
        return matches("(?s)```" + language + "\n(.*?)```", Files.readString(page));
    }

    /** The arguments of each Tealwake command that the page shows. */
    static List<List<String>> commands(Path page) throws IOException {
        return matches("(?m)^(?:\\./)?tealwake ([^#&|>\n]*)", String.join("", blocks(page, "sh"))).stream()
                .map(line -> matches("(\"[^\"]*\"|\\S+)", line))
                .toList();
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String page(String name) throws IOException {
        return Files.readString(TestFolders.project().resolve("docs/" + name + ".md"))
                .replaceAll("(?s)```.*?```", "");
    }

    private Section read(String yaml) throws IOException {
        Files.write(
                folder.resolve(".env"),
                matches("\\$\\{(\\w+)}", yaml).stream()
                        .map(name -> name + "=a-value-of-some-length")
                        .toList());
        Section root = Settings.open(Files.writeString(folder.resolve("tealwake.yaml"), yaml));
        Settings.read(root);
        return root;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesLoadCommandsParseAndLinksLead(Path page) throws IOException {
        for (String example : blocks(page, "yaml")) {
            String source =
                    matches("from: \\[?(\\w+)", example).stream().findFirst().orElse("acme");
            String whole = example.contains("sources:")
                    ? example
                    : example + "sources: {" + source + ": {type: access, path: a.mdb}}";
            assertThat(read(whole).problems()).as(example).isEmpty();
        }
        for (List<String> command : commands(page)) {
            CommandLine main = new CommandLine(new Main());
            ServiceLoader.load(ExtraCommand.class).forEach(main::addSubcommand);
            // The demo's own tests run that command.
            if (!command.get(0).equals("demo")) {
                assertThat(main.parseArgs(command.toArray(String[]::new)).hasSubcommand())
                        .isTrue();
            }
        }
        for (String link : matches("]\\((?!http)([^)]+)\\)", Files.readString(page))) {
            String[] parts = link.split("#", -1);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(matches("(?m)^#+ (.*)", Files.readString(target)))
                        .map(heading -> heading.toLowerCase(Locale.ROOT)
                                .replaceAll("[^\\w -]", "")
                                .replace(' ', '-'))
                        .as(link)
                        .contains(parts[1]);
            }
        }
    }

    @Test
    void everyKeyIsOnItsPageAndEveryKeyOnAPageExists() throws IOException {
        List<String> entries = new ArrayList<>();
        ServiceLoader.load(SourceType.class)
                .forEach(type -> type.names()
                        .forEach(name -> entries.add("sources: {X: {type: " + name + ", tables: {X: {}}}}")));
        ServiceLoader.load(SinkType.class)
                .forEach(type -> entries.add("sources: {X: {type: access, tables: {X: {}}}}\nsinks: {X: {type: "
                        + type.name() + ", uploader: {}}}"));
        assertThat(entries).hasSameSizeAs(PAGES.keySet());

        for (String entry : entries) {
            List<String> types = matches("type: (\\w+)", entry);
            String name = PAGES.get(types.getLast());
            String manual = page("settings") + page("status") + page(name) + (types.size() > 1 ? page("access") : "");
            Set<String> keys = new TreeSet<>(matches(
                    "(\\w+)", String.join(" ", read(entry + "\nkafka: {}").keysRead())));
            keys.remove("X");
            // The settings page has this key of every sink, and an entry without a sink does not read it.
            keys.add("from");
            assertThat(matches("(\\w+)", String.join(" ", matches("`([^`]+)`", manual))))
                    .as(name)
                    .containsAll(keys);

            String tables = String.join(
                    "\n",
                    matches(
                            "(?s)\\| Key \\|(.*?)(?:\n\n|\\z)",
                            page("settings") + "\n" + page("status") + "\n" + page(name)));
            String firstColumn =
                    String.join(" ", matches("(?m)^\\| (`.*?) \\|", tables)).replaceAll("<\\w+>", "");
            assertThat(keys)
                    .as(name)
                    .containsAll(matches("(\\w+)", String.join(" ", matches("`([^`]+)`", firstColumn))));
        }
    }
}
