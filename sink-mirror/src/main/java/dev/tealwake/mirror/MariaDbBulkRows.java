package dev.tealwake.mirror;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.BasePreparedStatement;
import org.mariadb.jdbc.codec.Parameter;
import org.mariadb.jdbc.plugin.Codec;
import org.mariadb.jdbc.plugin.codec.BigDecimalCodec;
import org.mariadb.jdbc.plugin.codec.ByteArrayCodec;
import org.mariadb.jdbc.plugin.codec.DoubleCodec;
import org.mariadb.jdbc.plugin.codec.LongCodec;
import org.mariadb.jdbc.plugin.codec.StringCodec;

/** Rows for MariaDB's bulk command, which the server takes in under half the time of the same rows as SQL. */
record MariaDbBulkRows(ScratchTable table, List<@Nullable Object[]> rows) {
    /** The command needs both MariaDB's server and its driver. */
    static boolean isOfferedBy(Connection connection) throws SQLException {
        return connection instanceof org.mariadb.jdbc.Connection mariaDb
                && mariaDb.getMetaData().getDatabaseProductName().equals("MariaDB");
    }

    void copyTo(Connection connection) throws SQLException {
        List<Function<@Nullable Object, Parameter<?>>> binders = IntStream.range(
                        0, table.columns().size())
                .mapToObj(this::binder)
                .toList();
        try (BasePreparedStatement insert = (BasePreparedStatement)
                connection.prepareStatement(Session.insertion(table.name(), table.columnNames(), 1))) {
            for (@Nullable Object[] row : rows) {
                for (int column = 0; column < row.length; column++) {
                    insert.setParameter(column, binders.get(column).apply(row[column]));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    /** Gives NULLs their column's type, which JDBC's setters do not. The driver starts a new command at each change of type. */
    private Function<@Nullable Object, Parameter<?>> binder(int column) {
        Object example = rows.stream()
                .map(row -> row[column])
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
        return switch (example) {
            case Long _ -> binder(LongCodec.INSTANCE, Long.class);
            case BigDecimal _ -> binder(BigDecimalCodec.INSTANCE, BigDecimal.class);
            case Double _ -> binder(DoubleCodec.INSTANCE, Double.class);
            case byte[] _ -> binder(ByteArrayCodec.INSTANCE, byte[].class);
            default -> binder(StringCodec.INSTANCE, String.class);
        };
    }

    private static <T> Function<@Nullable Object, Parameter<?>> binder(Codec<T> codec, Class<T> type) {
        return value -> new Parameter<>(codec, type.cast(value));
    }
}
