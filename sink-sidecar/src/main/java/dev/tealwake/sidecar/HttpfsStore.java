package dev.tealwake.sidecar;

import dev.tealwake.duckdbengine.DuckDb;
import dev.tealwake.runtime.PipelineException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** An S3 data path that DuckDB reads and writes itself, with the credentials that the AWS SDK finds. */
final class HttpfsStore implements S3Store {
    private final DuckDb db;
    private final Bucket bucket;
    private @Nullable AwsCredentials given;

    /** Keeps a connection of its own to the engine. */
    HttpfsStore(DuckDb engine, Lake lake) {
        try {
            engine.execute("SET allow_persistent_secrets = false; LOAD httpfs");
        } catch (DuckDb.StatementException e) {
            throw new PipelineException(
                    "Writing straight to " + lake.dataPath()
                            + " needs DuckDB's httpfs extension, which cannot be loaded. Set `uploader: s3`, which needs none, or run INSTALL httpfs in DuckDB "
                            + engine.rows("SELECT version()").get(0).get(0) + " as this user. " + e.getMessage(),
                    e);
        }
        bucket = new Bucket(lake.s3());
        db = engine.duplicate();
    }

    @Override
    public Handle create(String location) {
        return open(location);
    }

    @Override
    public void publish(Handle written, String location) {}

    /** Credentials may expire, so they are asked for each time. */
    @Override
    public synchronized Handle open(String location) {
        AwsCredentials current = bucket.credentials();
        if (!current.equals(given)) {
            try {
                db.execute("CREATE OR REPLACE SECRET lake (TYPE s3, KEY_ID " + DuckDb.literal(current.accessKeyId())
                        + ", SECRET " + DuckDb.literal(current.secretAccessKey())
                        + (current instanceof AwsSessionCredentials session
                                ? ", SESSION_TOKEN " + DuckDb.literal(session.sessionToken())
                                : "")
                        + bucket.resolvedSettings().secretOptions() + ")");
            } catch (DuckDb.StatementException e) {
                // Its cause may quote the statement.
                throw new PipelineException("DuckDB refused the S3 settings. Check `s3`, or set `uploader: s3`.");
            }
            given = current;
        }
        return Handle.at(location);
    }

    @Override
    public Bucket bucket() {
        return bucket;
    }

    @Override
    public void close() {
        try (bucket) {
            db.close();
        }
    }
}
