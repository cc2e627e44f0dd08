package dev.tealwake.mariadb;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether the binlog can be relied on to hold a database's changes. */
final class BinlogCheck {
    static final int PRIVILEGE_NEEDED = 1227;
    static final String NOT_PERMITTED = "the user may not read the binlog";
    private static final Duration ADVISED_RETENTION = Duration.ofDays(3);

    private final Connection connection;
    private final Map<String, String> server;

    BinlogCheck(Connection connection) throws SQLException {
        this.connection = connection;
        server = Sql.variables(
                connection,
                "SHOW GLOBAL VARIABLES WHERE Variable_name IN ('log_bin', 'binlog_format', 'binlog_row_image', 'log_slave_updates', 'binlog_storage_engine', 'binlog_expire_logs_seconds', 'expire_logs_days')");
    }

    /** Every reason why it cannot, each with its remedy. */
    List<String> obstacles(String database) throws SQLException {
        List<String> obstacles = new ArrayList<>();
        if (!isOn()) {
            obstacles.add("the binlog is off. Start the server with log_bin");
        }
        requireSetting("binlog_format", "ROW", obstacles);
        requireSetting("binlog_row_image", "FULL", obstacles);
        if (!server.getOrDefault("binlog_storage_engine", "").isEmpty()) {
            obstacles.add(
                    "the binlog is kept in a storage engine, a format that is not read. Unset binlog_storage_engine");
        }
        try {
            if (BinlogPositions.status(connection).stream().anyMatch(status -> leavesOut(status, database))) {
                obstacles.add(
                        "binlog_do_db or binlog_ignore_db keeps this database out of the binlog. Change that setting");
            }
        } catch (SQLException e) {
            if (e.getErrorCode() != PRIVILEGE_NEEDED) {
                throw e;
            }
            obstacles.add(withRemedy(NOT_PERMITTED, Grants.of(connection)));
        }
        if (!Login.isMariaDb(connection) && !seesOtherSessions()) {
            obstacles.add("the user may not see commits under way, which a snapshot on MySQL has to wait for. Run: "
                    + Grants.of(connection).process());
        }
        if ("OFF".equals(server.get("log_slave_updates")) && isReplica()) {
            obstacles.add(
                    "the server is a replica that does not log what it replicates. Start it with log_slave_updates");
        }
        return obstacles;
    }

    static String withRemedy(String refusal, Grants grants) {
        return refusal.equals(NOT_PERMITTED) ? refusal + ". Run: " + grants.binlog() : refusal;
    }

    /** A warning, if the server forgets its log so soon that a weekend's stop would outlast it. */
    Optional<String> shortRetention() {
        long seconds = Long.parseLong(server.getOrDefault("binlog_expire_logs_seconds", "0"));
        long days = (long) Double.parseDouble(server.getOrDefault("expire_logs_days", "0"));
        Duration kept = seconds > 0 ? Duration.ofSeconds(seconds) : Duration.ofDays(days);
        if (!isOn() || kept.isZero() || kept.compareTo(ADVISED_RETENTION) >= 0) {
            return Optional.empty();
        }
        String setting = server.containsKey("binlog_expire_logs_seconds")
                ? "binlog_expire_logs_seconds = " + ADVISED_RETENTION.toSeconds()
                : "expire_logs_days = " + ADVISED_RETENTION.toDays();
        return Optional.of("The binlog is kept for " + kept.toMinutes()
                + " minutes. After a longer stop every table is scanned again. To keep it longer, "
                + howToSet(setting));
    }

    private boolean isOn() {
        return "ON".equals(server.get("log_bin"));
    }

    private void requireSetting(String name, String value, List<String> obstacles) {
        if (!server.getOrDefault(name, value).startsWith(value)) {
            obstacles.add(name + " is " + server.get(name) + ". To mend that, " + howToSet(name + " = " + value));
        }
    }

    private static String howToSet(String setting) {
        return "put this in the server's option file too, and run: SET GLOBAL " + setting + ";";
    }

    /** Without PROCESS the process list just leaves them out, whereas this table is refused. */
    private boolean seesOtherSessions() throws SQLException {
        try {
            Sql.rows(connection, "SELECT COUNT(*) FROM information_schema.INNODB_TRX");
            return true;
        } catch (SQLException e) {
            if (e.getErrorCode() != PRIVILEGE_NEEDED) {
                throw e;
            }
            return false;
        }
    }

    /** MySQL tells only privileged users, but logs replicated changes by default, so any doubt counts as yes. */
    private boolean isReplica() throws SQLException {
        return !Login.isMariaDb(connection)
                || !"0"
                        .equals(Sql.variables(connection, "SHOW GLOBAL STATUS LIKE 'Slaves_running'")
                                .getOrDefault("Slaves_running", "0"));
    }

    private static boolean leavesOut(List<String> status, String database) {
        return status.get(2).isEmpty() ? lists(status.get(3), database) : !lists(status.get(2), database);
    }

    private static boolean lists(String names, String database) {
        return Stream.of(names.split(",", -1)).anyMatch(database::equalsIgnoreCase);
    }
}
