package dev.tealwake.shop;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.PipelineException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Finds what would keep the shop from being written. Changes nothing. */
final class ShopChecks {
    private static final String IN_THIS_DATABASE = " WHERE table_schema = DATABASE() AND table_name = ?";
    private static final List<String> COLUMNS = List.of(("id, " + ShopTable.INSERTED).split(", ", -1));

    private ShopChecks() {}

    /** A problem for each table or column that the shop lacks. */
    static List<String> missing(ShopConnection shop) {
        List<String> problems = new ArrayList<>();
        for (String table : List.of(ShopTable.NAME, LogRow.TABLE)) {
            List<String> real = columns(shop, table);
            List<String> lacking =
                    COLUMNS.stream().filter(column -> !real.contains(column)).toList();
            if (real.isEmpty()) {
                problems.add("The shop has no table " + table
                        + ", or the user has no right to it. Tealwake never creates it: see docs/shop.md");
            } else if (table.equals(ShopTable.NAME) && !lacking.isEmpty()) {
                problems.add("The shop's " + table + " lacks " + String.join(", ", lacking)
                        + ". Tealwake never alters it: see docs/shop.md");
            }
        }
        return problems;
    }

    /** In lower case, and none if the table is missing. */
    static List<String> columns(ShopConnection shop, String table) {
        return columnsWith(shop, table, "");
    }

    static List<Finding> all(ShopServer server) {
        try (ShopConnection shop = server.connect()) {
            List<Finding> findings =
                    new ArrayList<>(missing(shop).stream().map(Finding::problem).toList());
            if (!findings.isEmpty()) {
                return List.copyOf(findings);
            }
            List<String> synced = Field.ALL.stream().map(Field::column).toList();
            if (!columnsWith(shop, ShopTable.NAME, "select").containsAll(synced)
                    || !columnsWith(shop, ShopTable.NAME, "update").containsAll(synced)
                    || !columnsWith(shop, ShopTable.NAME, "insert").containsAll(synced)) {
                findings.add(grant(shop, server, "SELECT, INSERT, UPDATE", ShopTable.NAME));
            }
            if (columnsWith(shop, LogRow.TABLE, "insert").isEmpty()) {
                findings.add(grant(shop, server, "INSERT", LogRow.TABLE));
            }
            if (shop.number(
                            "SELECT count(*) FROM information_schema.statistics" + IN_THIS_DATABASE
                                    + " AND column_name = 'code' AND seq_in_index = 1",
                            ShopTable.NAME)
                    == 0) {
                findings.add(
                        Finding.note(
                                "Products are found by code, which has no index. Run: ALTER TABLE shop_products ADD UNIQUE (code)"));
            }
            return List.copyOf(findings);
        } catch (PipelineException e) {
            return List.of(Finding.problem(PipelineException.describe(e)));
        }
    }

    /** The columns to which the user has this right, in lower case. The empty text stands for any right. */
    private static List<String> columnsWith(ShopConnection shop, String table, String right) {
        return shop.query(
                "SELECT column_name FROM information_schema.columns" + IN_THIS_DATABASE + " AND privileges LIKE ?",
                List.of(table, "%" + right + "%"),
                row -> row.getString(1).toLowerCase(Locale.ROOT));
    }

    private static Finding grant(ShopConnection shop, ShopServer server, String rights, String table) {
        String account = shop.query("SELECT CURRENT_USER()", List.of(), row -> row.getString(1))
                .get(0)
                .replace("'", "''")
                .replaceFirst("(.*)@(.*)", "'$1'@'$2'");
        return Finding.problem("The user lacks rights to " + table + ". Run: GRANT " + rights + " ON `"
                + server.database().replace("`", "``") + "`." + table + " TO " + account);
    }
}
