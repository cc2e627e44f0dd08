package dev.tealwake.testkit;

import static dev.tealwake.testkit.Waiting.eventually;

import dev.tealwake.broker.FreePort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * S3Proxy on loopback, in a process of its own, with one bucket. The module's pom copies it to {@code target/s3-server}.
 * Starting it gives this JVM's AWS SDK the server's credentials, and turns its metadata look-up off.
 */
public final class LocalS3 implements AutoCloseable {
    public static final String BUCKET = "s3://lake/";
    private static final String KEY = "local";
    private static @Nullable LocalS3 shared;

    private final String secret = UUID.randomUUID().toString();
    private final Path objects;
    private final int port;
    private final Process process;

    private LocalS3(Path folder) throws IOException {
        objects = Files.createDirectories(folder.resolve("objects/lake"));
        try (ServerSocket free = FreePort.reserve();
                Stream<Path> jars = Files.list(Path.of("target/s3-server"))) {
            port = free.getLocalPort();
            Files.writeString(
                    folder.resolve("s3proxy.properties"),
                    String.join(
                            "\n",
                            "s3proxy.endpoint=" + endpoint(),
                            "s3proxy.authorization=aws-v2-or-v4",
                            "s3proxy.identity=" + KEY,
                            "s3proxy.credential=" + secret,
                            "jclouds.provider=filesystem",
                            "jclouds.identity=unused",
                            "jclouds.credential=unused",
                            "jclouds.filesystem.basedir="
                                    + folder.resolve("objects").toString().replace('\\', '/')));
            Files.copy(jars.findAny().orElseThrow(), folder.resolve("s3proxy.jar"));
        }
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-jar",
                        "s3proxy.jar",
                        "--properties",
                        "s3proxy.properties")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("s3proxy.log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        System.getProperties()
                .putAll(Map.of(
                        "aws.accessKeyId",
                        KEY,
                        "aws.secretAccessKey",
                        secret,
                        "aws.region",
                        "us-east-1",
                        "aws.disableEc2Metadata",
                        "true"));
        eventually(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    /** The one server of this JVM, which ends with it. */
    public static synchronized LocalS3 shared() throws IOException {
        if (shared == null) {
            shared = new LocalS3(TestFolders.fresh("s3"));
        }
        return shared;
    }

    public int port() {
        return port;
    }

    public String endpoint() {
        return "http://127.0.0.1:" + port;
    }

    /** What a child process needs to use the server, and nothing else of AWS. */
    public Map<String, String> environment() {
        return Map.of(
                "AWS_ACCESS_KEY_ID",
                KEY,
                "AWS_SECRET_ACCESS_KEY",
                secret,
                "AWS_REGION",
                "us-east-1",
                "AWS_EC2_METADATA_DISABLED",
                "true");
    }

    /** The file in which the server keeps an object. */
    public String file(String location) {
        return objects.resolve(location.substring(BUCKET.length())).toString();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
