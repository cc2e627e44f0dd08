package dev.tealwake.mariadb;

import static dev.tealwake.testkit.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Foreign key actions, which the binlog leaves out. */
class CascadeTest extends OnMariaDb {
    /** How many rows in each large child no action ever touches. */
    private static final int BYSTANDERS = Integer.getInteger("tealwake.bystanders", 1000);

    private static final String TABLES = """
CREATE TABLE region (code VARCHAR(8) PRIMARY KEY);
CREATE TABLE coupon (id BIGINT UNSIGNED PRIMARY KEY);
CREATE TABLE office (region VARCHAR(8), opened DATETIME(3), PRIMARY KEY (region, opened),
    FOREIGN KEY (region) REFERENCES region (code) ON DELETE CASCADE ON UPDATE CASCADE);
CREATE TABLE customer (id INT PRIMARY KEY, region VARCHAR(8), boss INT,
    FOREIGN KEY (region) REFERENCES region (code) ON DELETE SET NULL ON UPDATE CASCADE,
    FOREIGN KEY (boss) REFERENCES customer (id) ON DELETE CASCADE);
CREATE TABLE sale (customer INT, n INT, coupon BIGINT UNSIGNED, PRIMARY KEY (customer, n),
    FOREIGN KEY (customer) REFERENCES customer (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (coupon) REFERENCES coupon (id) ON DELETE SET NULL ON UPDATE SET NULL);
CREATE TABLE line (customer INT, sale INT, n INT, PRIMARY KEY (customer, sale, n),
    FOREIGN KEY (customer, sale) REFERENCES sale (customer, n) ON DELETE CASCADE ON UPDATE CASCADE);
CREATE TABLE tag (customer INT, sale INT, coupon BIGINT UNSIGNED,
    FOREIGN KEY (customer, sale) REFERENCES sale (customer, n) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (coupon) REFERENCES coupon (id) ON DELETE SET NULL ON UPDATE CASCADE);
INSERT INTO region VALUES ('a1'), ('a2'), ('far');
INSERT INTO coupon VALUES (1), (2), (99);
INSERT INTO office VALUES ('A1', '2024-01-01'), ('a2', '2024-01-01 10:00:00.5');
INSERT INTO customer VALUES (1, 'A1', NULL), (2, 'a2', NULL), (3, 'a1', 2), (4, NULL, 3), (5, NULL, NULL);
INSERT INTO sale SELECT customer.id, coupon.id, coupon.id FROM customer, coupon WHERE coupon.id < 3;
INSERT INTO line SELECT customer, n, 1 FROM sale;
INSERT INTO tag SELECT customer, n, coupon FROM sale, region""";

    /** Each {@code #} stands for a small number. */
    private static final List<String> CHANGES = List.of(
            "INSERT INTO region VALUES ('a#')",
            "INSERT INTO coupon VALUES (#)",
            "INSERT INTO office SELECT upper(code), '2024-01-0#' FROM region WHERE code = 'a#'",
            "INSERT INTO customer VALUES (#, NULL, NULL)",
            "INSERT INTO customer VALUES (#, 'A#', #)",
            "INSERT IGNORE INTO sale SELECT id, #, NULL FROM customer WHERE id < 9",
            "INSERT IGNORE INTO line SELECT customer, n, # FROM sale WHERE customer < 9",
            "INSERT INTO tag SELECT customer, n, coupon FROM sale WHERE customer = #",
            "UPDATE customer SET region = 'a#' WHERE id = #",
            "UPDATE customer SET id = # WHERE id = #",
            "UPDATE customer SET id = # WHERE id = #",
            "UPDATE sale SET coupon = # WHERE customer = #",
            "UPDATE sale SET customer = # WHERE customer = # AND n = #",
            "UPDATE line SET customer = # WHERE customer = # AND sale = #",
            "UPDATE region SET code = 'A#' WHERE code = 'a#'",
            "UPDATE coupon SET id = # WHERE id = #",
            "REPLACE INTO customer VALUES (#, NULL, NULL)",
            "DELETE FROM customer WHERE id = #",
            "DELETE FROM sale WHERE customer = # AND n = #",
            "DELETE FROM tag WHERE customer = # LIMIT 1",
            "DELETE FROM region WHERE code = 'a#'",
            "DELETE FROM coupon WHERE id = #");

    @Test
    void readsOnlyTheRowsThatAnActionMayHaveTouched() throws SQLException {
        database.execute(TABLES + """
; SET GLOBAL userstat = ON;
INSERT INTO customer SELECT 100 + seq, 'far', NULL FROM seq_1_to_~;
INSERT INTO office SELECT 'far', '2000-01-01' + INTERVAL seq SECOND FROM seq_1_to_~;
INSERT INTO sale SELECT id, 1, NULL FROM customer WHERE id > 100;
INSERT INTO line SELECT customer, n, 1 FROM sale WHERE customer > 100;
INSERT INTO tag SELECT customer, n, 99 FROM sale WHERE customer > 100""".replace("~", "" + BYSTANDERS));
        catchUp();
        long loaded = rowsRead();
        assertThat(loaded).isGreaterThanOrEqualTo(5L * BYSTANDERS);

        // Each of these runs starts from nothing but the topics.
        for (String change : List.of(
                "UPDATE region SET code = 'A2' WHERE code = 'a2'; DELETE FROM region WHERE code = 'a1'",
                "DELETE FROM coupon WHERE id = 1; UPDATE coupon SET id = 18446744073709551615 WHERE id = 2",
                "UPDATE customer SET id = 6 WHERE id = 1; INSERT INTO line VALUES (6, 1, 2); DELETE FROM customer WHERE id = 6")) {
            database.execute(change);
            catchUp();
        }
        pipeline.start();
        for (String change : List.of(
                "UPDATE customer SET id = 7 WHERE id = 5",
                "DELETE FROM customer WHERE id = 2",
                "REPLACE INTO customer VALUES (7, NULL, NULL)")) {
            database.execute(change);
            awaitEqual();
        }
        pipeline.stop();

        assertThat(rowsRead() - loaded).isBetween(1L, 600L);
    }

    @Test
    void endsEqualAfterAnyHistory() throws SQLException {
        changeAtRandom(Long.getLong("tealwake.seed", 1));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "TEALWAKE_TEST_MYSQLD", matches = ".+")
    void endsEqualAfterAnyHistoryOnMySql() throws Exception {
        useDatabaseOn(TestDatabase.mySql());
        changeAtRandom(Long.getLong("tealwake.seed", 2));
    }

    private void changeAtRandom(long seed) throws SQLException {
        database.execute(TABLES);
        catchUp();
        Random random = new Random(seed);
        try (Connection connection = database.server.connect(database.name)) {
            for (int batch = 0; batch < Integer.getInteger("tealwake.batches", 12); batch++) {
                if (batch == 2) {
                    pipeline.sourceSettings().put("scan_share", "100%");
                    pipeline.start();
                }
                connection.setAutoCommit(batch % 2 == 0);
                for (int i = 0; i < 40; i++) {
                    String change = CHANGES.get(random.nextInt(CHANGES.size()));
                    try {
                        Sql.execute(
                                connection,
                                Pattern.compile("#").matcher(change).replaceAll(_ -> "" + random.nextInt(1, 5)));
                    } catch (SQLException e) {
                        assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("23000");
                    }
                }
                connection.setAutoCommit(true);
                if (batch < 2) {
                    catchUp();
                } else {
                    awaitEqual();
                }
            }
        }
        assertThat(logs.text()).doesNotContain("trying again");
    }

    @Test
    void scansChildrenThatItCannotTrace() throws Exception {
        TestDatabase other = new TestDatabase(database.server);
        other.execute("""
CREATE TABLE top (id INT PRIMARY KEY) SELECT 1 AS id;
CREATE TABLE middle (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES top (id) ON DELETE CASCADE) SELECT 1 AS id""");
        database.execute(TABLES + "; CREATE TABLE bottom (id INT, FOREIGN KEY (id) REFERENCES " + other.name
                + ".middle (id) ON DELETE CASCADE) SELECT 1 AS id");
        pipeline.sourceSettings().put("exclude", "sale");
        assertThat(pipeline.once()).isEmpty();

        other.execute("DELETE FROM top");
        database.execute("DELETE FROM customer WHERE id < 5");
        assertThat(pipeline.once()).isEmpty();

        assertThat(sink.state().lines("bottom")).isEmpty();
        assertThat(sink.state().lines("line")).containsExactly("5|1|1", "5|2|1");
    }

    @Test
    void everyCollationThatIsTracedTellsLettersAndDigitsApart() throws SQLException {
        List<String> traced = database
                .select(
                        "SELECT CHARACTER_SET_NAME, FULL_COLLATION_NAME FROM information_schema.COLLATION_CHARACTER_SET_APPLICABILITY")
                .stream()
                .filter(line -> {
                    NativeColumn column = new NativeColumn(
                            "c", "varchar", "varchar(1)", line.split("\\|", -1)[0], line.split("\\|", -1)[1], 0, 0, 4);
                    return column.refersPlainlyTo(column);
                })
                .toList();

        assertThat(traced)
                .contains(
                        "utf8mb4|utf8mb4_general_ci",
                        "utf8mb4|utf8mb4_uca1400_ai_ci",
                        "latin1|latin1_swedish_ci",
                        "ascii|ascii_bin")
                .doesNotContain("utf8mb4|utf8mb4_roman_ci");
        for (String line : traced) {
            String text = "CONVERT(lower(char(seq USING ascii)) USING " + line.replace("|", ") COLLATE ");
            assertThat(database.select("SELECT count(DISTINCT " + text + ") FROM seq_32_to_126"))
                    .as(line)
                    .containsExactly("69");
        }
    }

    /** What the server has read from tables for the pipeline's user. */
    private long rowsRead() throws SQLException {
        eventually(() -> assertThat(
                        database.select(
                                "SELECT ID FROM information_schema.PROCESSLIST WHERE COMMAND <> 'Binlog Dump' AND USER = DATABASE()"))
                .isEmpty());
        return Long.parseLong(
                database.select("SELECT ROWS_READ FROM information_schema.USER_STATISTICS WHERE USER = DATABASE()")
                        .get(0));
    }
}
