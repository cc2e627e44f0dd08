package dev.tealwake.sidecar;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.utils.Md5Utils;

/** Sends one file: in one request, or if it is large, in parts side by side. The server checks each against its digest. */
record Upload(S3Client client, Path file, String bucket, String key) {
    private static final long PART_BYTES = 8 << 20;
    private static final int MOST_PARTS = 10_000;

    /** Parts are read into memory, so this bounds what all of the process's uploads hold. */
    private static final int MOST_KILOBYTES = 64 << 10;

    private static final Semaphore MEMORY = new Semaphore(MOST_KILOBYTES, true);
    private static final int PARTS_AT_ONCE = 8;

    void run() {
        long size = file.toFile().length();
        if (size <= PART_BYTES) {
            send(
                    0,
                    size,
                    (body, digest) -> client.putObject(
                            request -> request.bucket(bucket).key(key).contentMD5(digest), body));
            return;
        }
        long partBytes = Math.max(PART_BYTES, size / MOST_PARTS + 1);
        String id = client.createMultipartUpload(
                        request -> request.bucket(bucket).key(key))
                .uploadId();
        try {
            List<Integer> numbers = IntStream.rangeClosed(1, (int) ((size + partBytes - 1) / partBytes))
                    .boxed()
                    .toList();
            List<CompletedPart> parts = Parallel.map(numbers, PARTS_AT_ONCE, number -> {
                long start = (number - 1) * partBytes;
                String tag = send(
                        start,
                        Math.min(partBytes, size - start),
                        (body, digest) -> client.uploadPart(
                                        request -> request.bucket(bucket)
                                                .key(key)
                                                .uploadId(id)
                                                .partNumber(number)
                                                .contentMD5(digest),
                                        body)
                                .eTag());
                return CompletedPart.builder().partNumber(number).eTag(tag).build();
            });
            client.completeMultipartUpload(request ->
                    request.bucket(bucket).key(key).uploadId(id).multipartUpload(upload -> upload.parts(parts)));
        } catch (RuntimeException e) {
            try {
                client.abortMultipartUpload(
                        request -> request.bucket(bucket).key(key).uploadId(id));
            } catch (RuntimeException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
    }

    private <T> T send(long start, long length, BiFunction<RequestBody, String, T> request) {
        int kilobytes = (int) Math.min(MOST_KILOBYTES, length >> 10);
        MEMORY.acquireUninterruptibly(kilobytes);
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] bytes = new byte[Math.toIntExact(length)];
            in.seek(start);
            in.readFully(bytes);
            return request.apply(
                    RequestBody.fromContentProvider(
                            () -> new ByteArrayInputStream(bytes), length, "application/octet-stream"),
                    Md5Utils.md5AsBase64(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            MEMORY.release(kilobytes);
        }
    }
}
