package dev.tealwake.bench;

import dev.tealwake.bench.baseline.AppenderLoad;
import dev.tealwake.localmariadb.LocalServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Full loads into DuckDB beside {@link AppenderLoad}, each in a new process and with start-up included. */
final class LoadBench {
    private static final String BASELINE = "JDBC into the Appender";

    /** @param loaded what the last run left */
    record Loads(Sample ours, Sample direct, Tealwake loaded) {}

    private final Rig rig;
    private final BigTable big;
    private @Nullable Loads table;

    LoadBench(Rig rig, BigTable big) {
        this.rig = rig;
        this.big = big;
    }

    BigTable big() {
        return big;
    }

    /** Runs once, however many benchmarks build on it. */
    Loads table() throws Exception {
        if (table == null) {
            table = compare(Checksum.TABLE, "include: order_line");
            rig.report()
                    .faster(
                            "Full load of " + Report.count(big.rows()) + " rows → DuckDB",
                            table.ours(),
                            BASELINE,
                            table.direct(),
                            2);
        }
        return table;
    }

    void view() throws Exception {
        Loads view = compare(Checksum.VIEW, "views: order_view, scan_share: 100%, tables: {order_view: {key: id}}");
        rig.report().faster("The same from a view of three tables", view.ours(), BASELINE, view.direct(), 1.5);
        List<Sample> refreshes = new ArrayList<>();
        OutputFile file = view.loaded().file();
        try (Contestant running = view.loaded().start("run");
                Connection transaction = big.schema().connect()) {
            // The first includes the start, and reading the rows' hashes back from Kafka.
            for (int run = 0; run <= rig.effort().runs(); run++) {
                big.scatterChanges(transaction);
                long expected = Sql.number(transaction, big.probe(Checksum.VIEW));
                Sample start = running.sinceStart();
                transaction.commit();
                refreshes.add(running.await(
                                Duration.ofMillis(20), () -> file.number(big.probe(Checksum.VIEW)) == expected)
                        .since(start)
                        .log(run == 0 ? "view refresh, warming up" : "view refresh, Tealwake"));
            }
            file.require(big.checksum(Checksum.VIEW), Checksum.VIEW);
        }
        rig.report()
                .faster(
                        "The view's refresh after 1,000 changes",
                        Sample.median(refreshes.subList(1, refreshes.size())),
                        BASELINE,
                        view.direct(),
                        2);
    }

    private Loads compare(String relation, String selection) throws Exception {
        Checksum expected = big.checksum(relation);
        Schema source = big.schema();
        List<Sample> ours = new ArrayList<>();
        List<Sample> direct = new ArrayList<>();
        Tealwake tealwake;
        do {
            Path folder = rig.folder("direct");
            Files.writeString(
                    folder.resolve("url"),
                    source.url() + "?sslMode=disable&useServerPrepStmts=true&user=" + LocalServer.ADMIN + "&password="
                            + source.server().password());
            direct.add(Contestant.java(folder, AppenderLoad.class, "url", relation, Tealwake.FILE)
                    .finish()
                    .log(relation + ", " + BASELINE));
            new OutputFile(folder.resolve(Tealwake.FILE)).require(expected, relation);

            tealwake = Tealwake.of(rig, relation, Tealwake.mariaDb(source) + ", " + selection, Tealwake.DUCKDB);
            ours.add(tealwake.once().log(relation + ", Tealwake"));
            tealwake.file().require(expected, relation);
        } while (ours.size() < rig.effort().runs());
        return new Loads(Sample.median(ours), Sample.median(direct), tealwake);
    }
}
