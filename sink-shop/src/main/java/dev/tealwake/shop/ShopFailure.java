package dev.tealwake.shop;

import static java.util.Objects.requireNonNullElse;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.jdbc.MySqlErrors;
import dev.tealwake.runtime.jdbc.SqlMessage;
import dev.tealwake.runtime.settings.SettingsException;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the shop's server said. The exception is not kept as the cause, since servers quote the values that they refuse. */
final class ShopFailure extends PipelineException {
    private static final long serialVersionUID = 1;
    /** Too many connections, and idle for too long. */
    private static final Set<Integer> DISCONNECTS = Set.of(1040, 4031);
    /** A value that does not fit, text outside the column's character set, and a broken CHECK. */
    private static final Set<Integer> BAD_VALUES = Set.of(1265, 1267, 1270, 1271, 1366, 3819, 3854, 3988, 4025);

    private static final Set<Integer> DENIALS = Set.of(1044, 1045, 1142, 1143, 1698);
    private static final int DUPLICATE = 1062;
    private static final Pattern CULPRIT = Pattern.compile("(?s).*(?:for key|for column|^Column) (['`]\\S+['`]).*");

    enum Blame {
        /** The values of some row. */
        ROW,
        /** The connection, so that a new one may do better. */
        CONNECTION,
        OTHER
    }

    private final Blame blame;

    ShopFailure(Blame blame, String message) {
        super(message);
        this.blame = blame;
    }

    static PipelineException of(SQLException e) {
        String state = requireNonNullElse(e.getSQLState(), "");
        int code = e.getErrorCode();
        String said = SqlMessage.of(e);
        if (code == MySqlErrors.UNKNOWN_DATABASE) {
            return new SettingsException("url: " + said + ". Name the database that has shop_products");
        }
        if (state.startsWith("08") || MySqlErrors.isGoingAway(code) || DISCONNECTS.contains(code)) {
            return new ShopFailure(
                    Blame.CONNECTION,
                    "Cannot reach the shop: " + said + ". Check `url`, and that the server is running");
        }
        if (state.startsWith("22") || state.startsWith("23") || BAD_VALUES.contains(code)) {
            Matcher culprit = CULPRIT.matcher(String.valueOf(e.getMessage()));
            String name = culprit.matches() ? " " + culprit.group(1) : "";
            return new ShopFailure(
                    Blame.ROW,
                    code == DUPLICATE
                            ? "another row of the shop has the same value in the unique key" + name
                            : "the shop refused its value" + (name.isEmpty() ? "s" : " for" + name) + " with error "
                                    + code);
        }
        return new ShopFailure(
                Blame.OTHER,
                "The shop refused: " + said
                        + (DENIALS.contains(code) ? ". Check `user`, `password` and the user's rights" : ""));
    }

    Blame blame() {
        return blame;
    }

    /** The message, if some row's values are to blame. Otherwise the failure is thrown on. */
    String refusal() {
        if (blame != Blame.ROW) {
            throw this;
        }
        return String.valueOf(getMessage());
    }
}
