package dev.tealwake.ducklake;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A Parquet file that DuckDB has written for a table.
 *
 * @param name its name in the table's location
 * @param statistics by column id
 */
public record NewFile(String name, long rows, long bytes, long footerBytes, Map<Long, ColumnStatistics> statistics) {
    /**
     * Less than half the size that DuckDB's defaults give. Trying larger dictionaries takes a fifth of a write. With
     * Bloom filters, DuckDB 1.5 misses rows when it compares a BLOB.
     */
    public static final String ENCODING =
            "FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, COMPRESSION_LEVEL 1, DICTIONARY_SIZE_LIMIT 4096, WRITE_BLOOM_FILTER false";

    /** Writes the relation's columns of these names, with the table's types and field ids. */
    public static String copyStatement(List<LakeColumn> columns, String relation, String destination) {
        String values = columns.stream()
                .map(column -> "CAST(" + Quoting.name(column.name()) + " AS " + column.duckDbType() + ") AS "
                        + Quoting.name(column.name()))
                .collect(joining(", "));
        return "COPY (SELECT " + values + " FROM " + relation + ") TO " + Quoting.literal(destination) + " (" + ENCODING
                + ", FIELD_IDS {" + fieldIds(columns) + "}, RETURN_STATS)";
    }

    /** Reads the row that {@link #copyStatement} returns. */
    public static NewFile of(String name, List<LakeColumn> columns, ResultSet copied) throws SQLException {
        Map<Long, ColumnStatistics> statistics = new TreeMap<>();
        collect(columns, "", (Map<?, ?>) copied.getObject("column_statistics"), statistics);
        return new NewFile(
                name,
                copied.getLong("count"),
                copied.getLong("file_size_bytes"),
                copied.getLong("footer_size_bytes"),
                statistics);
    }

    private static String fieldIds(List<LakeColumn> columns) {
        return columns.stream()
                .map(column -> Quoting.name(column.name()) + ": "
                        + (column.children().isEmpty()
                                ? column.id()
                                : "{__duckdb_field_id: " + column.id() + ", " + fieldIds(column.children()) + "}"))
                .collect(joining(", "));
    }

    private static void collect(
            List<LakeColumn> columns, String parent, Map<?, ?> returned, Map<Long, ColumnStatistics> statistics) {
        for (LakeColumn column : columns) {
            String path = parent + Quoting.name(column.name());
            if (column.children().isEmpty() && returned.get(path) instanceof Map<?, ?> found) {
                ColumnStatistics.of(found).ifPresent(known -> statistics.put(column.id(), known));
            }
            collect(column.children(), path + ".", returned, statistics);
        }
    }
}
