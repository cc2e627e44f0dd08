package dev.tealwake.bench;

import dev.tealwake.localmariadb.LocalServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A properties file for a Debezium baseline: the tuning in the resources, with this run's addresses. */
final class DebeziumSettings {
    private final String name;
    private final Properties properties = new Properties();

    private DebeziumSettings(String name) throws IOException {
        this.name = name + ".properties";
        try (InputStream tuning = DebeziumSettings.class.getResourceAsStream(this.name)) {
            properties.load(tuning);
        }
    }

    static DebeziumSettings source(Schema source, String table, String topicPrefix) throws IOException {
        URI server = URI.create(source.url().substring("jdbc:".length()));
        return new DebeziumSettings("debezium-source")
                .with("database.hostname", server.getHost())
                .with("database.port", Integer.toString(server.getPort()))
                .with("database.user", LocalServer.ADMIN)
                .with("database.password", source.server().password())
                .with("database.include.list", source.name())
                .with("table.include.list", source.name() + "." + table)
                .with("topic.prefix", topicPrefix);
    }

    static DebeziumSettings sink(String topic, Schema target, String table) throws IOException {
        return new DebeziumSettings("debezium-sink")
                .with("topics", topic)
                .with("connection.url", target.url() + "?sslMode=disable&useBulkStmts=true&useServerPrepStmts=true")
                .with("connection.username", LocalServer.ADMIN)
                .with("connection.password", target.server().password())
                .with("collection.name.format", table);
    }

    static DebeziumSettings worker(Map<String, String> client) throws IOException {
        DebeziumSettings worker = new DebeziumSettings("connect-worker");
        for (String prefix : List.of("", "producer.", "consumer.", "admin.")) {
            client.forEach((key, value) -> worker.with(prefix + key, value));
        }
        return worker;
    }

    /** Returns the file's name. */
    String write(Path folder) throws IOException {
        try (OutputStream file = Files.newOutputStream(folder.resolve(name))) {
            properties.store(file, null);
        }
        return name;
    }

    private DebeziumSettings with(String key, String value) {
        properties.setProperty(key, value);
        return this;
    }
}
