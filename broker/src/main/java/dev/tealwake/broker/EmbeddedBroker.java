package dev.tealwake.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A one-node Kafka cluster in this process. It listens on loopback only, and wants a password made at each start. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String LOGIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule required";
    private static final int NODE = 1;

    private final KafkaRaftServer server;
    private final Map<String, String> clientProperties;

    /** Starts the broker on free ports. The caller makes sure that no other broker uses the folder. */
    public EmbeddedBroker(Path folder) {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        String password = HexFormat.of().formatHex(secret);
        String login = LOGIN_MODULE + " username=\"tealwake\" password=\"" + password + "\"";
        Map<String, String> settings = tuning();
        try (ServerSocket clients = FreePort.reserve();
                ServerSocket controller = FreePort.reserve()) {
            String address = HOST + ":" + clients.getLocalPort();
            settings.put(
                    "listeners", "CLIENTS://" + address + ",CONTROLLER://" + HOST + ":" + controller.getLocalPort());
            settings.put("controller.quorum.voters", NODE + "@" + HOST + ":" + controller.getLocalPort());
            clientProperties = Map.of(
                    "bootstrap.servers",
                    address,
                    "security.protocol",
                    "SASL_PLAINTEXT",
                    "sasl.mechanism",
                    "PLAIN",
                    "sasl.jaas.config",
                    login + ";");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (String listener : List.of("clients", "controller")) {
            settings.put(
                    "listener.name." + listener + ".plain.sasl.jaas.config",
                    login + " user_tealwake=\"" + password + "\";");
        }
        settings.put("log.dirs", folder.toString());
        if (!Files.exists(folder.resolve("meta.properties"))) {
            format(folder, NODE, Uuid.randomUuid().toString());
        }
        server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
        server.startup();
    }

    /** What a Kafka client needs in order to connect, password included. */
    public Map<String, String> clientProperties() {
        return clientProperties;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    private static Map<String, String> tuning() {
        Properties tuning = new Properties();
        try (InputStream in = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
            tuning.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> settings = new HashMap<>();
        tuning.stringPropertyNames().forEach(key -> settings.put(key, tuning.getProperty(key)));
        if (File.separatorChar == '\\') {
            // On Windows, Kafka stops when it renames or deletes a segment that it has open (KAFKA-1194).
            settings.put("log.cleaner.enable", "false");
            settings.put("metadata.max.retention.bytes", "-1");
            settings.put("metadata.max.retention.ms", "-1");
        }
        return settings;
    }

    /** Prepares an empty folder for a node that is both broker and controller. */
    public static void format(Path folder, int node, String clusterId) {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(node)
                    .setClusterId(clusterId)
                    .setControllerListenerName("CONTROLLER")
                    .setReleaseVersion(MetadataVersion.latestProduction())
                    .setMetadataLogDirectory(folder.toString())
                    .addDirectory(folder.toString())
                    .run();
        } catch (Exception e) {
            throw new IllegalStateException("Cannot prepare the broker's folder " + folder, e);
        }
    }
}
