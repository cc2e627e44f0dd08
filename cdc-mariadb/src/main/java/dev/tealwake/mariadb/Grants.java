package dev.tealwake.mariadb;

import java.sql.Connection;
import java.sql.SQLException;

/** The statements that give the connected user a privilege. */
record Grants(String account) {
    static Grants of(Connection connection) throws SQLException {
        String user = Sql.rows(connection, "SELECT CURRENT_USER()").get(0).get(0);
        int at = user.lastIndexOf('@');
        return new Grants(Sql.quote(user.substring(0, at)) + "@" + Sql.quote(user.substring(at + 1)));
    }

    String binlog() {
        return "GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + account + ";";
    }

    String process() {
        return "GRANT PROCESS ON *.* TO " + account + ";";
    }

    String reading(String database) {
        return "GRANT SELECT, SHOW VIEW ON " + Sql.quote(database) + ".* TO " + account + ";";
    }
}
