package dev.tealwake.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tealwake.broker.EmbeddedBroker;
import dev.tealwake.broker.FreePort;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;

/** A Kafka cluster of separate processes on loopback, each both broker and controller, with SASL as clusters have it. */
public final class KafkaNodes implements AutoCloseable {
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"test\" password=\"%s\""
                    .formatted(UUID.randomUUID());

    private final Path folder;
    private final List<Integer> ports = new ArrayList<>();
    private final Map<Integer, TealwakeProcess> running = new HashMap<>();
    private final int size;

    public KafkaNodes(Path folder, int size) throws IOException {
        this.folder = folder;
        this.size = size;
        List<ServerSocket> free = new ArrayList<>();
        for (int i = 0; i < 2 * size; i++) {
            free.add(FreePort.reserve());
        }
        for (ServerSocket socket : free) {
            ports.add(socket.getLocalPort());
            socket.close();
        }
        String clusterId = Uuid.randomUuid().toString();
        for (int node = 0; node < size; node++) {
            Files.writeString(folder.resolve(node + ".properties"), settings(node));
            EmbeddedBroker.format(folder.resolve("node" + node), node, clusterId);
            start(node);
        }
    }

    public Map<String, String> clientProperties() {
        return Map.of(
                "bootstrap.servers",
                IntStream.range(0, size)
                        .mapToObj(node -> "127.0.0.1:" + ports.get(node))
                        .collect(joining(",")),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                LOGIN + ";");
    }

    public void start(int node) throws IOException {
        running.put(node, TealwakeProcess.ofClass("kafka.Kafka", folder, node + ".properties"));
    }

    /** With SIGKILL. */
    public void kill(int node) {
        requireNonNull(running.remove(node)).close();
    }

    @Override
    public void close() {
        running.values().forEach(TealwakeProcess::close);
    }

    private String settings(int node) {
        String voters = IntStream.range(0, size)
                .mapToObj(voter -> voter + "@127.0.0.1:" + ports.get(size + voter))
                .collect(joining(","));
        return String.join(
                "\n",
                "process.roles=broker,controller",
                "node.id=" + node,
                "log.dirs=node" + node,
                "controller.quorum.voters=" + voters,
                "listeners=CLIENTS://127.0.0.1:" + ports.get(node) + ",CONTROLLER://127.0.0.1:"
                        + ports.get(size + node),
                "listener.security.protocol.map=CLIENTS:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                "controller.listener.names=CONTROLLER",
                "inter.broker.listener.name=CLIENTS",
                "sasl.enabled.mechanisms=PLAIN",
                "sasl.mechanism.inter.broker.protocol=PLAIN",
                "listener.name.clients.plain.sasl.jaas.config=" + LOGIN
                        + LOGIN.replaceFirst(".* password", " user_test") + ";",
                "offsets.topic.num.partitions=3",
                "offsets.topic.replication.factor=" + size,
                "transaction.state.log.replication.factor=" + size,
                "transaction.state.log.min.isr=" + (size / 2 + 1),
                "transaction.state.log.num.partitions=3",
                "log.cleaner.dedupe.buffer.size=8388608",
                "group.initial.rebalance.delay.ms=0",
                "broker.heartbeat.interval.ms=500",
                "broker.session.timeout.ms=4000");
    }
}
