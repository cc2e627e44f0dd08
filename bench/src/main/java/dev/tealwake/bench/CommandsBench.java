package dev.tealwake.bench;

import dev.tealwake.localmariadb.LocalServer;
import dev.tealwake.runtime.jdbc.MySqlUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One run of each command that no other benchmark times, on a small input and a large one. */
record CommandsBench(Rig rig, Tealwake tealwake, String input) {
    static void run(Rig rig) throws Exception {
        for (int rows : List.of(1000, rig.effort().size(1_000_000))) {
            Schema source = rig.source("commands").empty().fill("order_line", rows);
            String input = Report.count(rows) + " rows";
            new CommandsBench(rig, new Tealwake(rig.launcher(), rig.folder("init")), input)
                    .time(
                            "init",
                            "init",
                            source.url() + "?user=" + LocalServer.ADMIN + "&password="
                                    + source.server().password());
            new CommandsBench(rig, Tealwake.of(rig, "commands", Tealwake.mariaDb(source), Tealwake.DUCKDB), input)
                    .onOneTable();
        }
        sync(rig);
    }

    private void onOneTable() throws Exception {
        try (Contestant running = tealwake.start("run")) {
            running.await(Duration.ofMillis(100), tealwake.file()::isLoaded);
            // The sink reports a moment after it has published.
            Thread.sleep(2000);
            for (String command : List.of("check", "status", "rejects", "run --dry-run")) {
                time(command, command.split(" ", -1));
            }
        }
        time("tail", "tail", "bench", "--from", "earliest");
        time("replay", "replay", "target");
        time("run after replay", "run", "--once");
        time("resync", "resync", "bench");
        time("run after resync", "run", "--once");
        time("verify", "verify");
    }

    private static void sync(Rig rig) throws Exception {
        try (Catalogue shop = new Catalogue(rig, Catalogue.Layout.SHOP)) {
            Path folder = rig.folder("sync");
            AccessCopy.of(shop.source(), Catalogue.TABLES, folder.resolve("hire.mdb"));
            Schema mirror = rig.target("sync_mirror");
            Files.writeString(folder.resolve(".env"), """
                    ACCESS_DB_PATH=hire.mdb
                    SQL_EXPRESS_CONNECTION_STRING=%1$s?user=%2$s&password=%3$s
                    MYSQL_HOST=127.0.0.1
                    MYSQL_PORT=%4$s
                    MYSQL_USER=%2$s
                    MYSQL_PASSWORD=%3$s
                    MYSQL_DATABASE=%5$s
                    """.formatted(
                            mirror.url(),
                            LocalServer.ADMIN,
                            mirror.server().password(),
                            MySqlUrl.parse(mirror.url(), "").port(),
                            shop.target().name()));
            CommandsBench bench = new CommandsBench(
                    rig, new Tealwake(rig.launcher(), folder), Report.count(shop.products()) + " products");
            bench.time("first sync", "sync");
            bench.time("sync with no change", "sync");
            shop.requireEqual();
        }
    }

    private void time(String label, String... command) throws IOException, InterruptedException {
        rig.report().timed(input + ": " + label, tealwake.start(command).finish(), "");
    }
}
