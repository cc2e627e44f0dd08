package dev.tealwake.mirror;

import dev.tealwake.runtime.PipelineException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An open mirror: its session, its settings, and what is known of its tables. Used by one thread. */
final class Mirror {
    private final Session session;
    private final MirrorSettings settings;
    private final Map<String, Optional<StoredTable>> tables = new HashMap<>();

    Mirror(Session session, MirrorSettings settings) {
        this.session = session;
        this.settings = settings;
    }

    Session session() {
        return session;
    }

    Dialect dialect() {
        return session.dialect();
    }

    MirrorSettings settings() {
        return settings;
    }

    Metadata metadata(Metadata.Table table) {
        return new Metadata(session, table);
    }

    Optional<StoredTable> find(String table) {
        return tables.computeIfAbsent(table, name -> Optional.ofNullable(StoredTable.read(session, name)));
    }

    /** A table that has been made. If it is missing, opening the target again makes the runtime load it. */
    StoredTable table(String name) {
        return find(name)
                .orElseThrow(
                        () -> new PipelineException("The mirror's table " + name + " has gone, and is made again"));
    }

    List<String> tableNames() {
        return session.query(dialect().catalog().listTables()).stream()
                .map(row -> row.text(0))
                .toList();
    }

    void alter(String statement) {
        forgetTables();
        session.execute(statement);
    }

    /** Others may alter tables too, so nothing is remembered from one batch to the next. */
    void forgetTables() {
        tables.clear();
    }
}
