package dev.tealwake.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One run of an unusual input into each sink: the load, the changes, and {@code verify}, which also checks the rows. */
final class WideBench {
    private static final String LAKE = "type: ducklake, catalog: 'jdbc:sqlite:catalog.sqlite', data_path: lake";

    private interface Change {
        void make() throws IOException, SQLException;
    }

    private WideBench() {}

    static void run(Rig rig, String shape, int fullSize, String unit) throws Exception {
        int size = rig.effort().size(fullSize, 10);
        Schema source = rig.source("wide").empty().fill("wide/" + shape, size);
        intoEachSink(
                rig,
                Report.count(size) + " " + unit,
                Tealwake.mariaDb(source),
                () -> source.execute("CALL change_rows()"));
    }

    static void fromAccess(Rig rig) throws Exception {
        int size = rig.effort().size(500_000);
        AccessCopy file = AccessCopy.of(
                rig.source("wide").empty().fill("order_line", size),
                List.of(Checksum.TABLE),
                rig.folder("wide-access").resolve("lines.mdb"));
        List<Integer> changed =
                IntStream.rangeClosed(1, size / 10).mapToObj(i -> i * 10).toList();
        intoEachSink(
                rig,
                Report.count(size) + " rows in Access",
                "type: access, path: '" + file.path() + "'",
                () -> file.set(Checksum.TABLE, changed, "quantity", 99));
    }

    private static void intoEachSink(Rig rig, String input, String source, Change change) throws Exception {
        Map<String, String> sinks = Map.of(
                "DuckDB",
                Tealwake.DUCKDB,
                "lake",
                LAKE,
                "mirror",
                "type: mirror, " + rig.target("wide").settings());
        Map<String, Tealwake> pipelines = new TreeMap<>();
        for (Map.Entry<String, String> sink : sinks.entrySet()) {
            pipelines.put(
                    input + " → " + sink.getKey(), Tealwake.of(rig, "wide-" + sink.getKey(), source, sink.getValue()));
        }
        time(rig, pipelines, "load", "run", "--once");
        change.make();
        time(rig, pipelines, "changes", "run", "--once");
        time(rig, pipelines, "verify", "verify");
    }

    /** A pipeline that fails drops out, and the others go on. */
    private static void time(Rig rig, Map<String, Tealwake> pipelines, String step, String... command)
            throws IOException, InterruptedException {
        for (Map.Entry<String, Tealwake> pipeline : new TreeMap<>(pipelines).entrySet()) {
            String work = pipeline.getKey() + ": " + step;
            try {
                rig.report().timed(work, pipeline.getValue().start(command).finish(), "");
            } catch (IllegalStateException e) {
                rig.report().failed(work, e);
                pipelines.remove(pipeline.getKey());
            }
        }
    }
}
