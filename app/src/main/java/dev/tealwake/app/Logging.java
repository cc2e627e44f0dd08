package dev.tealwake.app;

import ch.qos.logback.classic.Level;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sets up the log, of which {@code logback.xml} has the rest. */
final class Logging {
    private Logging() {}

    static void start(boolean debug) {
        // The binlog client logs through java.util.logging.
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        if (debug) {
            logger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
            logger("dev.tealwake").setLevel(Level.DEBUG);
        }
    }

    private static ch.qos.logback.classic.Logger logger(String name) {
        return (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(name);
    }
}
