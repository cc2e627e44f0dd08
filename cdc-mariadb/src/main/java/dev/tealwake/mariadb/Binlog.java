package dev.tealwake.mariadb;

import static java.util.Objects.requireNonNullElse;

import com.github.shyiko.mysql.binlog.event.ByteArrayEventData;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.RotateEventData;
import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.source.ChangeLog;
import dev.tealwake.runtime.source.LogLostException;
import dev.tealwake.runtime.topics.LogPosition;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the binlog a whole transaction at a time, and knows the position between transactions that it has reached. */
final class Binlog implements ChangeLog {
    private static final Logger LOG = LoggerFactory.getLogger(Binlog.class);
    private static final Duration LONGEST_READ = Duration.ofMillis(200);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final long WRAP = 1L << 32;

    private final String source;
    private final DebeziumStream stream;
    private final Supplier<Catalog> catalog;
    private final EventInterpreter interpreter;
    private final LoggedDefinitions definitions;
    private LogPosition position;
    private long offset;
    private long time;

    /** The file that the server has announced. The position moves there once the file's stamp is known. */
    private @Nullable String nextFile;

    /** The file ended in order. The position stays before that event, so that a restart sees it too. */
    private boolean fileClosed;

    private Binlog(
            String source,
            DebeziumStream stream,
            LogPosition from,
            Supplier<Catalog> catalog,
            EventInterpreter interpreter,
            LoggedDefinitions definitions) {
        this.definitions = definitions;
        this.source = source;
        this.stream = stream;
        this.catalog = catalog;
        this.interpreter = interpreter;
        position = from;
        offset = from.offset();
    }

    /** Waits for the server to accept the position, and checks that the file is the one that it was saved in. */
    static Binlog open(
            String source, DebeziumStream stream, LogPosition from, Supplier<Catalog> catalog, ColumnCodecs codecs) {
        try {
            if (from.offset() >= WRAP) {
                throw new LogLostException(
                        "The saved position is more than 4 GB into its binlog file, where readers cannot start");
            }
            Event event = null;
            while (event == null || event.getHeader().getEventType() != EventType.FORMAT_DESCRIPTION) {
                event = stream.poll(POLL);
            }
            String stamp = stamp(event.getHeader());
            if (!BinlogPositions.stamp(from).isEmpty()
                    && !BinlogPositions.stamp(from).equals(stamp)) {
                throw new LogLostException("The binlog was reset, or is another server's");
            }
            return new Binlog(
                    source,
                    stream,
                    BinlogPositions.of(BinlogPositions.file(from), from.offset(), stamp),
                    catalog,
                    new EventInterpreter(source, catalog.get(), codecs),
                    new LoggedDefinitions(BinlogPositions.definitions(from), catalog.get()));
        } catch (RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    @Override
    public void read(Listener listener, @Nullable LogPosition until, Duration wait) {
        Catalog newest = catalog.get();
        interpreter.use(newest);
        definitions.update(newest, listener::stale);
        Event event = stream.poll(wait);
        Deadline enough = Deadline.after(LONGEST_READ);
        while (event != null || interpreter.isInTransaction()) {
            if (event != null) {
                take(event, listener);
            }
            if (!interpreter.isInTransaction()
                    && (enough.hasPassed() || (until != null && !position.isBefore(until)))) {
                return;
            }
            event = stream.poll(interpreter.isInTransaction() ? POLL : Duration.ZERO);
        }
    }

    @Override
    public String name() {
        return "binlog";
    }

    @Override
    public LogPosition position() {
        return BinlogPositions.withDefinitions(position, definitions.hashes());
    }

    @Override
    public long time() {
        return time;
    }

    @Override
    public void close() {
        stream.close();
    }

    private void take(Event event, Listener listener) {
        EventHeaderV4 header = event.getHeader();
        EventType type = header.getEventType();
        if (event.getData() instanceof RotateEventData rotation) {
            rotate(rotation, header, listener);
            return;
        }
        if (type == EventType.STOP) {
            fileClosed = true;
            interpreter.serverRestarted(listener);
        }
        if (event.getData() instanceof ByteArrayEventData body) {
            interpreter.interpret(type, body.getData(), header.getTimestamp(), listener);
        }
        // The server sends a heartbeat only when there is nothing else to send.
        time = Math.max(time, type == EventType.HEARTBEAT ? System.currentTimeMillis() : header.getTimestamp());
        // Offsets are sent as 32 bits, and as zero in some events.
        long advance = Math.floorMod(header.getNextPosition() - offset, WRAP);
        offset += header.getNextPosition() != 0 && advance < WRAP - WRAP / 4 ? advance : 0;
        if (type == EventType.FORMAT_DESCRIPTION) {
            position = BinlogPositions.of(
                    requireNonNullElse(nextFile, BinlogPositions.file(position)), offset, stamp(header));
            nextFile = null;
            fileClosed = false;
        } else if (!interpreter.isInTransaction() && !fileClosed) {
            position = new LogPosition(position.segment(), offset, position.detail());
        }
    }

    /** The server makes up a rotation, which has no time, for a file that does not end in one. */
    private void rotate(RotateEventData rotation, EventHeaderV4 header, Listener listener) {
        if (!fileClosed && header.getTimestamp() == 0) {
            LOG.warn(
                    "{}: the server crashed, so its binlog may differ from its tables. Reconciling every table",
                    source);
            interpreter.distrustAll(listener);
        }
        fileClosed = true;
        nextFile = rotation.getBinlogFilename();
        offset = rotation.getBinlogPosition();
        // A transaction never spans two files, so one that is still open was cut off by a crash.
        interpreter.abandonTransaction(listener);
    }

    /** When and by whom the file was begun. */
    private static String stamp(EventHeaderV4 formatDescription) {
        return formatDescription.getTimestamp() + "@" + formatDescription.getServerId();
    }
}
