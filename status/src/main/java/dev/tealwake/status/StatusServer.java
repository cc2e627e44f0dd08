package dev.tealwake.status;

import com.sun.net.httpserver.HttpServer;
import dev.tealwake.runtime.pipeline.PipelineSettings;
import dev.tealwake.runtime.settings.SettingsException;
import dev.tealwake.runtime.topics.Cluster;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the status page, the health check, the metrics and the schemas, until it is closed. */
public final class StatusServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatusServer.class);
    private static final long SECONDS_PER_SAMPLE = 5;

    static {
        // By default a client that never ends its request keeps a thread for ever.
        System.setProperty("sun.net.httpserver.maxReqTime", "10");
    }

    private final HttpServer server;
    private final Monitor monitor;
    private final ScheduledExecutorService threads;

    /** Shows all of the pipeline, and takes the health of its {@code own} part. */
    @SuppressWarnings("FutureReturnValueIgnored") // Sampling cannot fail, and ends with the threads.
    public StatusServer(StatusSettings settings, Cluster cluster, PipelineSettings all, PipelineSettings own)
            throws IOException {
        server = listen(settings);
        monitor = new Monitor(cluster, all, settings.staleAfter());
        threads = Executors.newScheduledThreadPool(
                4, Thread.ofPlatform().name("status").daemon().factory());
        server.setExecutor(threads);
        server.createContext("/", new Routes(new Gate(settings.token()), monitor, cluster.schemas(), own));
        server.start();
        threads.scheduleWithFixedDelay(this::sample, SECONDS_PER_SAMPLE, SECONDS_PER_SAMPLE, TimeUnit.SECONDS);
    }

    public String address() {
        InetAddress host = server.getAddress().getAddress();
        String name = host.isAnyLocalAddress() ? "localhost" : host.getHostAddress();
        return "http://" + (name.contains(":") ? "[" + name + "]" : name) + ":"
                + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        monitor.close();
    }

    /** Fills the lag charts while no one is looking. */
    private void sample() {
        try {
            monitor.status();
        } catch (RuntimeException e) {
            LOG.debug("The status could not be read", e);
        }
    }

    private static HttpServer listen(StatusSettings settings) throws IOException {
        try {
            return HttpServer.create(
                    new InetSocketAddress(
                            settings.host(), settings.port() < 0 ? StatusSettings.USUAL_PORT : settings.port()),
                    0);
        } catch (BindException e) {
            if (settings.port() >= 0) {
                throw new SettingsException("status.port: cannot listen on " + settings + " (" + e.getMessage()
                        + "). Choose another, or 0 for any free one");
            }
            return HttpServer.create(new InetSocketAddress(settings.host(), 0), 0);
        }
    }
}
