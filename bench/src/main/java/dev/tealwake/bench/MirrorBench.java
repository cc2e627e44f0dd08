package dev.tealwake.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A load into MariaDB, start-up included, and then changes, from the first commit until the running contestant has
 * applied the last. The load is smaller than the others because the baseline is slow.
 */
final class MirrorBench {
    private static final Duration POLL = Duration.ofMillis(25);

    private final List<Sample> loads = new ArrayList<>();
    private final List<Sample> catchUps = new ArrayList<>();
    private final String name;
    private final String liveRows;

    private MirrorBench(String name, String liveRows) {
        this.name = name;
        this.liveRows = liveRows;
    }

    static void run(Rig rig) throws Exception {
        int rows = rig.effort().size(1_000_000);
        int transactions = rig.effort().size(2000, 1);
        MirrorBench ours = new MirrorBench("Tealwake", "order_line WHERE NOT _sync_is_deleted");
        MirrorBench theirs = new MirrorBench(SharedBroker.BASELINE, Checksum.TABLE);
        try (SharedBroker broker = new SharedBroker(rig)) {
            for (int run = 0; run < rig.effort().runs(); run++) {
                Changes source = Changes.onNewTable(rig, "mirrored", rows);
                Schema target = rig.target("mirror");
                try (Contestant connect = broker.startConnect(source.schema(), Checksum.TABLE, target)) {
                    theirs.measure(connect, source, transactions, target);
                }
                source = Changes.onNewTable(rig, "mirrored", rows);
                target = rig.target("mirror");
                try (Contestant tealwake = broker.start(Tealwake.of(
                        rig, "mirror", Tealwake.mariaDb(source.schema()), "type: mirror, " + target.settings()))) {
                    ours.measure(tealwake, source, transactions, target);
                }
            }
        }
        rig.report()
                .faster(
                        "Load of " + Report.count(rows) + " rows → MariaDB mirror",
                        Sample.median(ours.loads),
                        theirs.name,
                        Sample.median(theirs.loads),
                        2);
        rig.report()
                .faster(
                        Report.count((long) transactions * Changes.PER_TRANSACTION) + " changes → MariaDB mirror",
                        Sample.median(ours.catchUps),
                        theirs.name,
                        Sample.median(theirs.catchUps),
                        2);
    }

    private void measure(Contestant running, Changes source, int transactions, Schema target) throws Exception {
        try (Connection mirror = target.connect()) {
            loads.add(awaitCopy(running, source, mirror, source.rows()).log("mirror load, " + name));
            Sample start = running.sinceStart();
            source.commit(transactions);
            long lastId = source.highestIdAfter(transactions, Changes.PER_TRANSACTION);
            catchUps.add(awaitCopy(running, source, mirror, lastId).since(start).log("mirror changes, " + name));
        }
    }

    /** The clock stops at the last insert. The few changes after it must arrive too, but are not timed. */
    private Sample awaitCopy(Contestant running, Changes source, Connection mirror, long lastId) throws Exception {
        Sample end = running.await(POLL, () -> has(mirror, lastId));
        Checksum expected = source.checksum();
        running.await(POLL, () -> Checksum.of(mirror, liveRows).equals(expected));
        return end;
    }

    private static boolean has(Connection mirror, long id) throws SQLException {
        try {
            return Sql.number(mirror, "SELECT count(*) FROM order_line WHERE id = " + id) > 0;
        } catch (SQLSyntaxErrorException notCreatedYet) {
            return false;
        }
    }
}
