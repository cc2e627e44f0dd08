package dev.tealwake.runtime.jdbc;

/** The error numbers of MariaDB and MySQL that several connectors act on. */
public final class MySqlErrors {
    public static final int UNKNOWN_DATABASE = 1049;

    private static final int SHUTTING_DOWN = 1053;
    private static final int CONNECTION_KILLED = 1927;

    private MySqlErrors() {}

    /** Whether the server is ending the connection, which says nothing about what was asked of it. */
    public static boolean isGoingAway(int code) {
        return code == SHUTTING_DOWN || code == CONNECTION_KILLED;
    }
}
