package dev.tealwake.ducklake;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Registers a commit's files, which must already be in their table's location. */
public final class DataFiles {
    private final Commit commit;
    private final Sql sql;

    DataFiles(Commit commit) {
        this.commit = commit;
        sql = commit.sql();
    }

    /** Files without rows are left out. */
    public void append(LakeTable table, List<NewFile> files) {
        commit.metadata().checkUnchanged(table);
        List<NewFile> withRows = files.stream().filter(file -> file.rows() > 0).toList();
        if (withRows.isEmpty()) {
            return;
        }
        long rowId = new TableStatistics(sql, table.id()).add(table, withRows);
        for (NewFile file : withRows) {
            insert(table, file, commit.snapshot().id(), rowId, null);
            rowId += file.rows();
        }
        commit.record("inserted_into_table:" + table.id());
    }

    /** Puts the file that was written for a merge in the place of its sources. */
    public void merge(Merge merge, NewFile merged) {
        LakeTable table = merge.table();
        commit.metadata().checkUnchanged(table);
        if (!commit.metadata().mergeableFiles(table).containsAll(merge.sources())) {
            throw CatalogException.conflict(table.name());
        }
        String ids = merge.sources().stream()
                .map(file -> String.valueOf(file.id()))
                .collect(joining(", ", " WHERE data_file_id IN (", ")"));
        if (merge.inPlace()) {
            insert(table, merged, merge.firstSnapshot(), merge.firstRowId(), merge.lastSnapshot());
            for (String part :
                    List.of("data_file", "file_column_stats", "file_partition_value", "file_variant_stats")) {
                sql.update("DELETE FROM ducklake_" + part + ids);
            }
            merge.sources().forEach(this::scheduleForDeletion);
        } else {
            insert(table, merged, commit.snapshot().id(), merge.firstRowId(), null);
            sql.update(
                    "UPDATE ducklake_data_file SET end_snapshot = ?" + ids,
                    commit.snapshot().id());
        }
        commit.record("merge_adjacent:" + table.id());
    }

    private void insert(
            LakeTable table, NewFile file, long beginSnapshot, @Nullable Long firstRowId, @Nullable Long lastSnapshot) {
        long id = commit.newFileId();
        sql.insert(
                "ducklake_data_file",
                "data_file_id, table_id, begin_snapshot, path, path_is_relative, file_format, record_count, file_size_bytes, footer_size, row_id_start, partial_max",
                id,
                table.id(),
                beginSnapshot,
                file.name(),
                true,
                "parquet",
                file.rows(),
                file.bytes(),
                file.footerBytes(),
                firstRowId,
                lastSnapshot);
        List<@Nullable Object[]> rows = new ArrayList<>();
        file.statistics().forEach((column, known) -> {
            if (column <= table.lastColumnId()) {
                rows.add(new @Nullable Object[] {
                    id,
                    table.id(),
                    column,
                    known.bytes(),
                    known.values(),
                    known.nulls(),
                    known.min(),
                    known.max(),
                    known.hasNan()
                });
            }
        });
        sql.updateEach(
                Sql.insertion(
                        "ducklake_file_column_stats",
                        "data_file_id, table_id, column_id, column_size_bytes, value_count, null_count, min_value, max_value, contains_nan"),
                rows);
    }

    private void scheduleForDeletion(LiveFile file) {
        String dataPath = commit.metadata().dataPath();
        boolean relative = file.location().startsWith(dataPath);
        sql.insert(
                "ducklake_files_scheduled_for_deletion",
                "data_file_id, path, path_is_relative, schedule_start",
                file.id(),
                file.location().substring(relative ? dataPath.length() : 0),
                relative,
                commit.snapshot().timeText());
    }
}
