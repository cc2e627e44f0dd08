package dev.tealwake.sidecar;

import java.util.function.Predicate;

/** A data path on S3. Whatever reads and writes its files, the SDK removes them. */
interface S3Store extends Store {
    Bucket bucket();

    @Override
    default void delete(String location) {
        bucket().delete(location);
    }

    @Override
    default void sweep(String prefix, Predicate<String> abandoned) {
        bucket().sweep(prefix, abandoned);
    }
}
