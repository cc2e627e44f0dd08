package dev.tealwake.duckdb;

import static java.util.Objects.requireNonNull;

import dev.tealwake.runtime.Finding;
import dev.tealwake.runtime.Folders;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.schemas.TableSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What would keep a source's file from being written. */
final class FileCheck {
    private FileCheck() {}

    static List<Finding> of(DuckDbSink sink, String source, Path file, List<TableSchema> tables) {
        // The next version starts as a copy of the file.
        List<Finding> findings = new ArrayList<>(Folders.check(
                requireNonNull(file.getParent()), "path", file.toFile().length()));
        try (FileTables stored = new FileTables(file)) {
            Bookkeeping.requireUsable(stored.db(), source, sink);
        } catch (PipelineException e) {
            findings.add(Finding.problem(PipelineException.describe(e)));
        }
        tables.stream()
                .filter(table -> table.name().equalsIgnoreCase(Bookkeeping.SYNC_STATE))
                .forEach(table -> findings.add(Finding.problem(table.name() + ": " + Bookkeeping.NAME_IS_TAKEN)));
        return findings;
    }
}
