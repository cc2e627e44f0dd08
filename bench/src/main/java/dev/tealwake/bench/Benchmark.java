package dev.tealwake.bench;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** The benchmarks, by the names that the command takes. */
enum Benchmark {
    LOAD,
    MEMORY,
    SCATTERED,
    CHANGES,
    LATENCY,
    MIRROR,
    SHOP,
    ACCESS,
    ACCESS_SHOP,
    LAKE,
    IDLE,
    VIEW,
    WIDE,
    COLUMNS,
    TEXT,
    UUID,
    COMPOSITE,
    KEYLESS,
    TABLES,
    TRANSACTIONS,
    ACCESS_WIDE,
    COMMANDS,
    CATEGORY,
    GROWTH;

    static List<Benchmark> usual() {
        return List.copyOf(EnumSet.range(LOAD, VIEW));
    }

    /** The benchmarks that this name stands for. */
    Stream<Benchmark> parts() {
        return this == WIDE ? EnumSet.range(COLUMNS, GROWTH).stream() : Stream.of(this);
    }

    void run(Rig rig) throws Exception {
        switch (this) {
            case LOAD -> rig.loads().table();
            case MEMORY -> MemoryBench.run(rig);
            case SCATTERED -> ScatteredBench.run(rig);
            case CHANGES -> ChangesBench.run(rig);
            case LATENCY -> DuckDbLatencyBench.run(rig);
            case MIRROR -> MirrorBench.run(rig);
            case SHOP -> ShopBench.fromMariaDb(rig);
            case ACCESS -> AccessPollBench.run(rig);
            case ACCESS_SHOP -> ShopBench.fromAccess(rig);
            case LAKE -> LakeBench.run(rig);
            case IDLE -> IdleBench.run(rig);
            case VIEW -> rig.loads().view();
            case WIDE -> throw new IllegalStateException("A group runs as its parts");
            case COLUMNS -> WideBench.run(rig, toString(), 100_000, "rows of 200 columns");
            case TEXT -> WideBench.run(rig, toString(), 20_000, "rows of 20 KB of text");
            case UUID -> WideBench.run(rig, toString(), 500_000, "rows with UUID keys");
            case COMPOSITE -> WideBench.run(rig, toString(), 500_000, "rows with composite keys");
            case KEYLESS -> WideBench.run(rig, toString(), 500_000, "keyless rows");
            case TABLES -> WideBench.run(rig, toString(), 500, "tables of 100 rows");
            case TRANSACTIONS -> WideBench.run(rig, toString(), 200_000, "rows, each changed in its own transaction");
            case ACCESS_WIDE -> WideBench.fromAccess(rig);
            case COMMANDS -> CommandsBench.run(rig);
            case CATEGORY -> ShopBench.renameCategory(rig);
            case GROWTH -> GrowthBench.run(rig);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
