package dev.tealwake.sidecar;

import static java.util.stream.Collectors.joining;

import dev.tealwake.duckdbengine.DuckDb;
import java.util.List;
import java.util.function.Predicate;

/** Where a lake's files are, by the locations that its catalog gives. For any number of threads. */
interface Store extends AutoCloseable {
    /** Where DuckDB finds a file, until this is closed. */
    record Handle(String path, Runnable release) implements AutoCloseable {
        static Handle at(String location) {
            return new Handle(location, () -> {});
        }

        static String relation(List<Handle> files) {
            return files.stream()
                    .map(file -> DuckDb.literal(file.path))
                    .collect(joining(", ", "read_parquet([", "], hive_partitioning = false)"));
        }

        String relation() {
            return relation(List.of(this));
        }

        @Override
        public void close() {
            release.run();
        }
    }

    /** Where DuckDB is to write the file. */
    Handle create(String location);

    /** Once this returns, the file that was written is at its location for good. */
    void publish(Handle written, String location);

    Handle open(String location);

    /** One that does not exist is no failure. */
    void delete(String location);

    /** Removes the files and unfinished uploads under a prefix whose locations pass the test. */
    void sweep(String prefix, Predicate<String> abandoned);

    @Override
    void close();
}
