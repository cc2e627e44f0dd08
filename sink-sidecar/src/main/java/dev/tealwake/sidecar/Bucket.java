package dev.tealwake.sidecar;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.TableException;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Objects by their {@code s3://} locations. The SDK retries each request. For any number of threads. */
final class Bucket implements AutoCloseable {
    private final S3Settings settings;
    private final DefaultCredentialsProvider credentials =
            DefaultCredentialsProvider.builder().build();
    private final S3Client client;

    Bucket(S3Settings settings) {
        this.settings = settings;
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .credentialsProvider(credentials)
                .overrideConfiguration(overrides -> overrides.retryStrategy(RetryMode.STANDARD))
                // Uploads carry Content-MD5, which every S3 server checks. Many know neither the newer checksums nor
                // their chunks.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                // Asking whether to continue would cost each upload a round trip.
                .serviceConfiguration(s3 -> s3.pathStyleAccessEnabled(settings.pathStyle())
                        .chunkedEncodingEnabled(false)
                        .expectContinueEnabled(false));
        if (settings.endpoint() != null) {
            builder.endpointOverride(settings.endpoint())
                    .region(Region.of(
                            SdkSystemSetting.AWS_REGION.getStringValue().orElse("us-east-1")));
        }
        if (settings.region() != null) {
            builder.region(Region.of(settings.region()));
        }
        client = call("S3", builder::build);
    }

    /** The settings, with what the environment adds to them. */
    S3Settings resolvedSettings() {
        var resolved = client.serviceClientConfiguration();
        return new S3Settings(
                settings.uploads(),
                resolved.endpointOverride().orElse(null),
                resolved.region().id(),
                settings.pathStyle());
    }

    AwsCredentials credentials() {
        return call("S3", credentials::resolveCredentials);
    }

    void upload(Path file, String location) {
        call(location, () -> {
            new Upload(client, file, bucket(location), key(location)).run();
            return true;
        });
    }

    void download(String location, Path file) {
        call(
                location,
                () -> client.getObject(
                        request -> request.bucket(bucket(location)).key(key(location)), file));
    }

    void delete(String location) {
        call(
                location,
                () -> client.deleteObject(
                        request -> request.bucket(bucket(location)).key(key(location))));
    }

    void checkListable(String prefix) {
        call(
                prefix,
                () -> client.listObjectsV2(request ->
                        request.bucket(bucket(prefix)).prefix(key(prefix)).maxKeys(1)));
    }

    void sweep(String prefix, Predicate<String> abandoned) {
        String bucket = bucket(prefix);
        call(prefix, () -> {
            client.listObjectsV2Paginator(request -> request.bucket(bucket).prefix(key(prefix))).contents().stream()
                    .filter(object -> abandoned.test(object.key()))
                    .forEach(object -> client.deleteObject(
                            request -> request.bucket(bucket).key(object.key())));
            client
                    .listMultipartUploadsPaginator(
                            request -> request.bucket(bucket).prefix(key(prefix)))
                    .uploads()
                    .stream()
                    .filter(upload -> abandoned.test(upload.key()))
                    .forEach(upload -> client.abortMultipartUpload(
                            request -> request.bucket(bucket).key(upload.key()).uploadId(upload.uploadId())));
            return true;
        });
    }

    @Override
    public void close() {
        try (credentials) {
            client.close();
        }
    }

    private static <T> T call(String location, Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException e) {
            String why = e instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                    ? refusal.statusCode() + " " + refusal.awsErrorDetails().errorCode()
                    : String.valueOf(e.getMessage()).replaceFirst("(?s) from any of the providers.*", "");
            if (String.valueOf(e.getMessage()).contains("service module must be on the class path")) {
                why += ": an SSO profile cannot be used. Run `aws configure export-credentials --format env`";
            }
            throw new PipelineException(
                    "Cannot use " + location + " (" + why
                            + "). Check `data_path`, `s3`, and the environment's AWS credentials and region.",
                    e);
        }
    }

    private static String bucket(String location) {
        return parts(location)[2];
    }

    private static String key(String location) {
        return parts(location)[3];
    }

    private static String[] parts(String location) {
        if (!location.startsWith("s3://")) {
            throw new TableException("Another writer added the file " + location
                    + ", which is outside `data_path`. Rewrite it into the lake");
        }
        return location.split("/", 4);
    }
}
