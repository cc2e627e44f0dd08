package dev.tealwake.mirror;

import static java.util.stream.Collectors.toMap;

import dev.tealwake.mirror.ObjectRecords.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates and drops indexes, constraints, defaults and views. It drops only those that it created, and puts each on
 * record first, since MariaDB commits every such statement on its own.
 */
final class ObjectKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(ObjectKeeper.class);

    private final Mirror mirror;
    private final Dialect dialect;
    private final ObjectRecords records;

    ObjectKeeper(Mirror mirror) {
        this.mirror = mirror;
        dialect = mirror.dialect();
        records = new ObjectRecords(mirror);
    }

    /** Views are replaced in place, which keeps what was granted on them. */
    void dropAllBut(List<SchemaObject> plan) {
        Map<ObjectId, SchemaObject> wanted =
                plan.stream().collect(toMap(SchemaObject::id, object -> object, (first, second) -> first));
        for (ObjectRecords.Entry entry : records.all()) {
            SchemaObject object = wanted.get(entry.id());
            boolean current = object != null
                    && object.obstacle() == null
                    && (object.is(ObjectKind.VIEW)
                            || (entry.status() == Status.CREATED
                                    && entry.detail().equals(object.definition())));
            if (object == null || (entry.isOwn() && !current)) {
                drop(entry);
            }
        }
    }

    /** Drops what would keep the table's columns from changing. {@link #create} brings it back. */
    void release(String table) {
        dropForeignKeys(table);
        records.all().stream()
                .filter(entry -> entry.isOwn() && entry.id().table().equals(table))
                .forEach(this::drop);
    }

    /** Creates what is missing. One view may build on another, so those that fail are tried again while any succeeds. */
    void create(List<SchemaObject> plan) {
        Map<SchemaObject, String> refused = new LinkedHashMap<>();
        for (SchemaObject object : plan) {
            if (object.obstacle() != null) {
                skip(object, Status.SKIPPED, object.obstacle());
            } else {
                create(object).ifPresent(reason -> refused.put(object, reason));
            }
        }
        while (refused.keySet()
                .removeIf(object -> object.is(ObjectKind.VIEW) && create(object).isEmpty())) {
            LOG.debug("{} objects are still refused", refused.size());
        }
        refused.forEach((object, reason) -> skip(object, Status.REFUSED, reason));
    }

    /** For unique indexes, which should judge the rows that are about to be written. What fails is tried again after. */
    void createIfPossible(List<SchemaObject> plan) {
        plan.stream().filter(object -> object.obstacle() == null).forEach(this::create);
    }

    /** Returns why the server refused. */
    private Optional<String> create(SchemaObject object) {
        Optional<ObjectRecords.Entry> earlier = records.find(object.id());
        boolean own = earlier.filter(ObjectRecords.Entry::isOwn).isPresent();
        if (own && !object.is(ObjectKind.VIEW)) {
            return Optional.empty();
        }
        if (!own && hasEquivalent(object)) {
            records.put(object, Status.ADOPTED, "");
            return Optional.empty();
        }
        records.put(object, Status.PENDING, object.definition());
        try {
            run(object);
            records.put(object, Status.CREATED, object.definition());
            return Optional.empty();
        } catch (SqlFailure e) {
            String reason = e.refusal();
            if (own) {
                drop(records.find(object.id()).orElseThrow());
            } else {
                earlier.ifPresentOrElse(
                        entry -> records.put(object, entry.status(), entry.detail()),
                        () -> records.remove(object.id()));
            }
            return Optional.of(e.blame() == SqlFailure.Blame.ROW ? "the mirror's rows do not allow it" : reason);
        }
    }

    private void run(SchemaObject object) {
        Ddl ddl = dialect.ddl();
        String table = object.id().table();
        String name = object.id().name();
        switch (object.id().kind()) {
            case UNIQUE_INDEX -> createUniqueIndex(object, Ddl.UniqueRows.valueOf(object.related()));
            case INDEX ->
                mirror.alter("CREATE INDEX " + dialect.quote(name) + " ON " + dialect.table(table) + " "
                        + object.definition());
            case DEFAULT -> mirror.alter(ddl.setDefault(table, object.related(), name, object.definition()));
            case CHECK, FOREIGN_KEY -> mirror.alter(ddl.addConstraint(table, name, object.definition()));
            case VIEW -> mirror.alter(ddl.replaceView(name, object.definition()));
        }
    }

    /** Rows that were deleted before the source had the index may share a value. */
    private void createUniqueIndex(SchemaObject index, Ddl.UniqueRows rows) {
        try {
            dialect.ddl()
                    .uniqueIndex(mirror.table(index.id().table()), index.id().name(), index.columns(), rows)
                    .forEach(mirror::alter);
        } catch (SqlFailure e) {
            if (e.blame() != SqlFailure.Blame.ROW || rows == Ddl.UniqueRows.LIVE) {
                throw e;
            }
            createUniqueIndex(index, Ddl.UniqueRows.LIVE);
        }
    }

    private boolean hasEquivalent(SchemaObject object) {
        String table = object.id().table();
        return switch (object.id().kind()) {
            case UNIQUE_INDEX, INDEX ->
                mirror.table(table).indexes().stream()
                        .anyMatch(index -> (index.unique() || object.is(ObjectKind.INDEX))
                                && Names.same(index.columns(), object.columns()));
            case DEFAULT ->
                mirror.table(table)
                        .column(object.related())
                        .filter(StoredColumn::filled)
                        .isPresent();
            case CHECK -> false;
            case FOREIGN_KEY ->
                StoredTable.byName(mirror.session().query(dialect.catalog().listForeignKeys(table))).stream()
                        .anyMatch(key -> key.get(0).text(2).equalsIgnoreCase(object.related())
                                && Names.same(
                                        key.stream().map(row -> row.text(1)).toList(), object.columns()));
            case VIEW ->
                !mirror.settings().views().containsKey(object.id().name())
                        && Names.contain(mirror.tableNames(), object.id().name());
        };
    }

    private void skip(SchemaObject object, Status status, String reason) {
        if (records.put(object, status, reason)) {
            LOG.warn("The mirror goes without the {}: {}", object.id(), reason);
        }
    }

    private void dropForeignKeys(String table) {
        records.all().stream()
                .filter(entry -> entry.isOwn() && entry.id().kind() == ObjectKind.FOREIGN_KEY)
                .filter(entry ->
                        entry.id().table().equals(table) || entry.related().equals(table))
                .forEach(this::drop);
    }

    private void drop(ObjectRecords.Entry entry) {
        ObjectId id = entry.id();
        if (entry.isOwn() && records.find(id).isPresent()) {
            if (id.kind() == ObjectKind.INDEX || id.kind() == ObjectKind.UNIQUE_INDEX) {
                dropForeignKeys(id.table());
            }
            for (String statement : dialect.ddl().drop(id, entry.related())) {
                try {
                    mirror.alter(statement);
                } catch (SqlFailure e) {
                    LOG.debug("The {} was not dropped: {}", id, e.refusal());
                }
            }
        }
        records.remove(id);
    }
}
