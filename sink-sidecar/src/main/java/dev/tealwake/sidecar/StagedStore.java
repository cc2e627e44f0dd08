package dev.tealwake.sidecar;

import java.nio.file.Path;
import java.util.UUID;

/** An S3 data path that DuckDB never touches: files pass through a local folder, in both directions. */
record StagedStore(Bucket bucket, Path folder) implements S3Store {
    @Override
    public Handle create(String location) {
        Path file = folder.resolve(UUID.randomUUID() + ".parquet");
        return new Handle(file.toString(), () -> Staging.remove(file));
    }

    @Override
    public void publish(Handle written, String location) {
        bucket.upload(Path.of(written.path()), location);
    }

    @Override
    public Handle open(String location) {
        Handle copy = create(location);
        bucket.download(location, Path.of(copy.path()));
        return copy;
    }

    @Override
    public void close() {
        bucket.close();
    }
}
