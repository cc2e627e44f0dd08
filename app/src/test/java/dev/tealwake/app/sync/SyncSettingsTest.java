package dev.tealwake.app.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tealwake.runtime.settings.SettingsException;
import dev.tealwake.testkit.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is decided before any server is reached. */
class SyncSettingsTest {
    private static final String CONNECTION = "SQL_EXPRESS_CONNECTION_STRING";

    private SyncFolder folder;
    private final List<String> legs = new ArrayList<>();

    @BeforeEach
    void writeSettings(@TempDir Path path) throws IOException {
        folder = new SyncFolder(path);
        Files.createFile(path.resolve("hire.mdb"));
        folder.env.putAll(Map.of(
                "ACCESS_DB_PATH",
                "\"hire.mdb\"",
                CONNECTION,
                "Server=.\\SQLEXPRESS;Trusted_Connection=True;TrustServerCertificate=True;",
                "SQL_EXPRESS_DATABASE",
                "Hire",
                "MYSQL_HOST",
                "web",
                "MYSQL_USER",
                "sync",
                "MYSQL_PASSWORD",
                "",
                "MYSQL_DATABASE",
                "shop"));
    }

    @Test
    void translatesBothLegsUnderNamesThatStay() throws IOException {
        folder.env.put("SQL_EXPRESS_SCHEMA", "stock # a comment");
        folder.env.put("MYSQL_PORT", " # none");
        run(Mode.ALL, 0);
        assertThat(legs)
                .containsExactly(
                        "access to localhost\\SQLEXPRESS/Hire/stock", "catalogue to web:3306/shop.shop_products");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Server=(local)\\X;Initial Catalog=A;Integrated Security=SSPI;uid=u | localhost\\X;databaseName=A;integratedSecurity=true | |
            data source = tcp:sql\\X, 1444; DATABASE=My Hire; User ID=u; Pwd=a=b<${c} | sql:1444;databaseName={My Hire} | u | a=b<${c}
            Server=sql;Database=a}b;UID=u;Password="x;""y'";Encrypt=Optional | sql;databaseName={a}}b};encrypt=false | u | x;"y'
            Addr=sql;Database=A;User=u;Password='changeme''';Pooling=no;Connect Timeout=5;; | sql;databaseName=A;loginTimeout=5 | u | changeme'
            jdbc:sqlserver://sql;databaseName=A;password={<;>} | sql;databaseName=A;password={<;>} | |
            """)
    void readsConnectionStrings(String given, String address, String user, String password) throws IOException {
        folder.env.remove("SQL_EXPRESS_DATABASE");
        folder.env.put(CONNECTION, given);
        assertThat(mirrorKeys())
                .extractingByKeys("url", "user", "password")
                .containsExactly("jdbc:sqlserver://" + address, user, password);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:sqlserver://sql;databaseName=Old; | sql:1433/Hire/dbo
            Server=sql;Database=Old | sql:1433/Hire/dbo
            jdbc:mariadb://db/old?user=u&password=your_x | db:3306/Hire
            jdbc:mysql://db:3307 | db:3307/Hire
            """)
    void letsTheDatabasesOwnKeyWin(String given, String location) throws IOException {
        folder.env.put(CONNECTION, given);
        folder.env.put("SQL_EXPRESS_SCHEMA", "dbo");
        run(Mode.ACCESS, 0);
        assertThat(legs).containsExactly("access to " + location);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ACCESS_DB_PATH | `` | is required
            ACCESS_DB_PATH | gone.mdb | there is no file
            ACCESS_DB_PATH | C:\\Path\\to\\hire.mdb | still holds the placeholder
            ACCESS_DB_PATH | /path/to/hire.mdb | still holds the placeholder
            ACCESS_SQL_EXCLUDE_TABLES | <tables | still holds the placeholder
            SQL_EXPRESS_CONNECTION_STRING | `` | is required
            SQL_EXPRESS_CONNECTION_STRING | Server=YOUR_SERVER;Pwd=hunter2 | still holds the placeholder
            SQL_EXPRESS_CONNECTION_STRING | jdbc:mariadb://changeme/a?password=hunter2 | still holds the placeholder
            SQL_EXPRESS_CONNECTION_STRING | jdbc:postgresql://db/a?password=hunter2 | must start with
            SQL_EXPRESS_CONNECTION_STRING | jdbc:mariadb://u:hunter2@db/a | must name one server
            SQL_EXPRESS_CONNECTION_STRING | Server=(localdb)\\v11;Pwd=hunter2 | must name a server that TCP/IP reaches
            SQL_EXPRESS_CONNECTION_STRING | Server=sql;Pwd=a;hunter2=b | has a keyword that is not supported, in part 3
            SQL_EXPRESS_CONNECTION_STRING | Server=sql;Pwd=a;hunter2 | must be a JDBC URL
            SQL_EXPRESS_CONNECTION_STRING | Server=sql;Pwd="hunter2 | must be a JDBC URL
            SQL_EXPRESS_CONNECTION_STRING | Server=sql;Encrypt=maybe | must have True or False
            SQL_EXPRESS_DATABASE | name> | still holds the placeholder
            MYSQL_HOST | db.yoursite.com | still holds the placeholder
            MYSQL_HOST | web:3306 | must be a host's name
            MYSQL_USER | `` | is required
            MYSQL_DATABASE | shop?allowLoadLocalInfile=true | must be a database's name
            MYSQL_PORT | 0 | must be a whole number from 1 to 65535
            MYSQL_PORT | 65536 | must be a whole number from 1 to 65535
            SYNC_BATCH_SIZE | 0 | must be a whole number from 1
            SYNC_MAX_RETRIES | -1 | must be a whole number from 0
            SYNC_DRY_RUN | ture | must be true or false
            """)
    void refusesAValueByItsKeyBeforeAnyLegRuns(String key, String value, String problem) throws IOException {
        folder.env.put(key, value);
        assertThat(run(Mode.ALL, 2))
                .startsWith(key + ": " + problem)
                .hasLineCount(1)
                .doesNotContain("hunter2");
        assertThat(legs).isEmpty();
    }

    @Test
    void givesSqlServersDriverAUrlThatItReadsAsMeant() throws IOException, SQLException {
        folder.env.put(CONNECTION, "Server=.\\SQLEXPRESS;Database=Old;Trusted_Connection=yes;Encrypt=Strict");
        folder.env.put("SQL_EXPRESS_DATABASE", "a};user=b");
        String url = (String) mirrorKeys().get("url");
        assertThat(DriverManager.getDriver(url).getPropertyInfo(url, new Properties()))
                .extracting(property -> property.name + "=" + property.value)
                .contains(
                        "serverName=localhost",
                        "instanceName=sqlexpress",
                        "databaseName=a};user=b",
                        "user=",
                        "integratedSecurity=true",
                        "encrypt=Strict");
    }

    @Test
    void listsEveryProblemAndWantsADatabase() throws IOException {
        folder.env.keySet().removeAll(Set.of("SQL_EXPRESS_DATABASE", "MYSQL_HOST"));
        assertThat(run(Mode.ALL, 2)).contains("names no database", "MYSQL_HOST: is required");
    }

    @Test
    void takesAnyTextAsAPassword() throws IOException {
        folder.env.putAll(Map.of("ACCESS_DB_PASSWORD", "<changeme>", "MYSQL_PASSWORD", "your_${x}"));
        run(Mode.ALL, 0);
        assertThat(legs).hasSize(2);
    }

    @Test
    void wantsBothOrNeitherOfTheLogsAddressAndKey() throws IOException {
        folder.env.put("SHOP_SYNC_API_URL", "/api/log");
        assertThat(run(Mode.MYSQL, 2)).startsWith("SHOP_SYNC_API_KEY: set both");
        folder.env.put("SHOP_SYNC_API_KEY", "key");
        assertThat(run(Mode.MYSQL, 2)).startsWith("SHOP_SYNC_API_URL: must be an absolute http");
        folder.env.put("SHOP_SYNC_API_URL", "https://shop.example/log");
        run(Mode.MYSQL, 0);
    }

    @Test
    void needsOnlyTheKeysOfTheLegsThatRun() throws IOException {
        Map<String, String> whole = Map.copyOf(folder.env);
        folder.env.keySet().removeIf(key -> key.startsWith("MYSQL"));
        run(Mode.ACCESS, 0);
        folder.env.put(SyncSettings.SHOP_SWITCH, "False");
        assertThat(run(Mode.ALL, 0)).contains("skipped, since SYNC_SQL_EXPRESS_TO_MYSQL is false");
        assertThat(run(Mode.MYSQL, 0)).contains("skipped");
        assertThat(legs).hasSize(2).allMatch(leg -> leg.startsWith("access"));

        folder.env.put(SyncSettings.MIRROR_SWITCH, "0");
        assertThat(run(Mode.ALL, 2)).contains("must be true");

        folder.env.putAll(whole);
        folder.env.put(SyncSettings.SHOP_SWITCH, "1");
        folder.env.remove("ACCESS_DB_PATH");
        assertThat(run(Mode.ALL, 0)).contains("skipped, since SYNC_ACCESS_TO_SQL_EXPRESS is false");
        assertThat(legs).hasSize(3).last().asString().startsWith("catalogue");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            product-sync-map.json | {"productTabel": "a"} | productTabel: is not a setting
            product-sync-map.json | {"lookupJoins": {"era": {"keyColumn": ""}}} | lookupJoins.era.keyColumn: cannot be empty
            product-sync-map.json | {"lookupJoins": []} | lookupJoins: must be a mapping
            access-views.json | {"a": "SELECT 1", "a": "SELECT 2"} | is not JSON at line 1
            access-views.json | {"a": ""} | a: is required
            access-views.json | {"a": null} | a: is required
            table-overrides.json | '' | must be one object
            table-overrides.json | {"a": null} | a: must list the columns
            table-overrides.json | {"a": ["b", " "]} | a: must list the columns
            table-overrides.json | ["a"] | must be one object
            table-overrides.json | {"a": []} | a: must list the columns
            """)
    void namesTheFileAndKeyOfAFaultInJson(String file, String json, String problem) throws IOException {
        folder.config(file, json);
        assertThat(run(Mode.ALL, 2)).startsWith("config/" + file + ": " + problem);
    }

    @Test
    void findsDotEnvInTheWorkingFolderThenBesideTheLauncher(@TempDir Path other) throws IOException {
        assertThatThrownBy(() -> EnvFile.findFolder(other, folder.path.toString()))
                .isInstanceOf(SettingsException.class)
                .hasMessageContainingAll("no .env", other.toString(), folder.path.toString());
        folder.save();
        assertThat(EnvFile.findFolder(other, folder.path.toString())).isEqualTo(folder.path);
        new SyncFolder(other).save();
        assertThat(EnvFile.findFolder(other, folder.path.toString())).isEqualTo(other);
    }

    @Test
    void knowsItsModes() {
        assertThat(Mode.parse("Schema-Only")).isEqualTo(Mode.SCHEMA_ONLY);
        assertThatThrownBy(() -> Mode.parse("both"))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("all, access, mysql, schema-only");
    }

    private Map<String, Object> mirrorKeys() throws IOException {
        folder.save();
        return MirrorAddress.read(new EnvFile(folder.path)).orElseThrow().asSink();
    }

    /** Notes each leg in place of running it, and returns the log. */
    private String run(Mode mode, int exitCode) throws IOException {
        folder.save();
        LegRunner runner = (leg, requests) -> {
            String source = leg.sources().get(0).name();
            legs.add(source + " to " + leg.sinks().get(0).sink().location(source));
            return List.of();
        };
        try (Logs logs = new Logs()) {
            assertThat(new SyncRun(runner, false).run(folder.path, mode))
                    .as(logs::text)
                    .isEqualTo(exitCode);
            return logs.text();
        }
    }

    @Test
    void remediesForAFailedConnectionNameTheKeysOfDotEnv() {
        assertThat(Stream.of(
                                "Cannot reach the shop: refused. Check `url`, and that the server is running",
                                "Check `user`, `password` and the user's rights",
                                "Check `url`, `user` and `password`",
                                "Check the database's name in `url`")
                        .map(SyncSettings::inOwnTerms))
                .containsExactly(
                        "Cannot reach the shop: refused. Check MYSQL_HOST and MYSQL_PORT, and that the server is running",
                        "Check MYSQL_USER, MYSQL_PASSWORD and the user's rights",
                        "Check SQL_EXPRESS_CONNECTION_STRING",
                        "Check the database's name in SQL_EXPRESS_CONNECTION_STRING");
    }
}
