package dev.tealwake.mirror;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows for SQL Server's bulk copy. Dates and GUIDs travel as text, so that no time zone or calendar touches them. */
final class BulkRows implements ISQLServerBulkData {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_TEXT_FORM = 40;

    private final transient ScratchTable table;
    private final transient List<@Nullable Object[]> rows;
    private int position = -1;

    BulkRows(ScratchTable table, List<@Nullable Object[]> rows) {
        this.table = table;
        this.rows = rows;
    }

    void copyTo(Connection connection) throws SQLException {
        SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
        options.setKeepNulls(true);
        options.setBulkCopyTimeout(0);
        try (SQLServerBulkCopy copy = new SQLServerBulkCopy(connection)) {
            copy.setBulkCopyOptions(options);
            copy.setDestinationTableName(table.name());
            copy.writeToServer(this);
        }
    }

    @Override
    public Set<Integer> getColumnOrdinals() {
        return new TreeSet<>(
                IntStream.rangeClosed(1, table.columns().size()).boxed().toList());
    }

    @Override
    public String getColumnName(int column) {
        return table.columns().get(column - 1).name();
    }

    @Override
    public int getColumnType(int column) {
        return switch (type(column).family()) {
            case NUMBER -> type(column).fitsLong() ? Types.BIGINT : Types.DECIMAL;
            case FLOAT, DOUBLE -> Types.DOUBLE;
            case BINARY -> Types.VARBINARY;
            // The driver refuses to send Unicode text to a column that is not Unicode.
            case TEXT -> type(column).isUtf16() ? Types.NVARCHAR : Types.VARCHAR;
            case OTHER -> Types.NVARCHAR;
            case DATE, DATETIME, TIME, UUID -> Types.VARCHAR;
        };
    }

    @Override
    public int getPrecision(int column) {
        SqlType type = type(column);
        return switch (type.family()) {
            case NUMBER -> type.most().precision();
            case FLOAT, DOUBLE -> 0;
            case TEXT, BINARY, OTHER -> (int) Math.min(type.size(), Integer.MAX_VALUE / 2);
            case DATE, DATETIME, TIME, UUID -> LONGEST_TEXT_FORM;
        };
    }

    @Override
    public int getScale(int column) {
        return type(column).family() == SqlType.Family.NUMBER ? type(column).scale() : 0;
    }

    @Override
    public @Nullable Object[] getRowData() {
        return rows.get(position);
    }

    @Override
    public boolean next() {
        return ++position < rows.size();
    }

    private SqlType type(int column) {
        return table.columns().get(column - 1).type();
    }
}
