package dev.tealwake.mirror;

import static java.util.stream.Collectors.toSet;

import dev.tealwake.schemas.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Frees the codes of rows that have gone from the source, by renaming them to {@code {code}_removed}. */
final class Recycler {
    static final String SUFFIX = "_removed";

    private static final int SHORTEST_COLUMN = SUFFIX.length() + 2;
    private static final int PAGE = 500;

    /** @param remap whether the row that wants the code is the same thing, entered again */
    private record Holder(long number, String code, boolean remap) {}

    private final TableWork work;
    private final Session session;
    private final Layout layout;
    private final Holders holders;
    private final Layout.Field code;

    Recycler(TableWork work, Holders holders, Layout.Field code) {
        this.work = work;
        this.holders = holders;
        this.code = code;
        session = work.session();
        layout = work.layout();
    }

    /** Whether an index on these columns can take the suffix. In a keyless table every edit would look like a recycling. */
    static boolean canRename(TableSchema table, List<StoredColumn> columns) {
        return columns.size() == 1
                && columns.get(0).isText()
                && columns.get(0).type().size() >= SHORTEST_COLUMN
                && columns.get(0).type().size() < SqlType.UNLIMITED
                && !Names.contain(table.key(), columns.get(0).name())
                && !table.isKeyless();
    }

    /** The first is {@code {code}_removed}, then come {@code _removed2} and so on. The code is cut to make room. */
    static String candidate(String code, long attempt, long columnLength) {
        String suffix = SUFFIX + (attempt == 1 ? "" : attempt);
        if (suffix.length() > columnLength) {
            suffix = "_r" + attempt;
        }
        return Names.cut(code.stripTrailing(), (int) columnLength - suffix.length()) + suffix;
    }

    Counts renameHolders() {
        Counts counts = Counts.NONE;
        for (List<Holder> page = after(0);
                !page.isEmpty();
                page = after(page.getLast().number())) {
            String joinRenames = " JOIN " + chooseCodes(page).name() + " r ON r.n = h.n";
            session.execute(layout.update(
                    holders.join() + joinRenames,
                    code.target() + " = r.code, " + SyncColumns.flagging(work.dialect()),
                    "1 = 1"));
            long remapped = page.stream().filter(Holder::remap).count();
            if (remapped > 0) {
                work.remaps().record(layout, holders.from() + joinRenames + " AND r.remap = 1 " + joinStage());
            }
            counts = counts.plus(new Counts(0, 0, 0, remapped, page.size() - remapped));
        }
        return counts;
    }

    private List<Holder> after(long number) {
        RemapSettings settings = work.mirror().settings().remap();
        String descriptions = layout.field(settings.description())
                .filter(field -> field.column().isText() && work.remaps().isParent(layout.name()))
                .map(field -> field.target() + ", " + field.in("s"))
                .orElse("'', ''");
        return session
                .query("SELECT h.n, " + code.target() + ", " + descriptions + " FROM " + layout.from() + " "
                        + holders.join() + " " + joinStage() + " WHERE h.n > " + number + " ORDER BY h.n"
                        + work.dialect().limit(PAGE))
                .stream()
                .map(row -> new Holder(row.number(0), row.text(1), settings.areSimilar(row.text(2), row.text(3))))
                .toList();
    }

    /** Only the server knows which texts its collation takes for the same, so it is asked until none is taken. */
    private ScratchTable chooseCodes(List<Holder> page) {
        long length = code.column().type().size();
        Map<String, Long> attempts = new HashMap<>();
        Map<Long, @Nullable Object[]> chosen = new HashMap<>();
        for (List<Holder> open = page; ; ) {
            for (Holder holder : open) {
                long attempt =
                        attempts.merge(candidate(holder.code(), 1, length).toLowerCase(Locale.ROOT), 1L, Long::sum);
                chosen.put(holder.number(), new Object[] {
                    holder.number(), candidate(holder.code(), attempt, length), holder.remap() ? 1L : 0L
                });
            }
            ScratchTable renames = ScratchTable.create(
                    session,
                    "renames",
                    List.of(
                            ScratchTable.number(work.dialect(), "n"),
                            code.column().copyAs("code"),
                            ScratchTable.number(work.dialect(), "remap")),
                    List.of("code"));
            session.load(renames, new ArrayList<>(chosen.values()));
            Set<Long> taken = taken(renames);
            if (taken.isEmpty()) {
                return renames;
            }
            open = page.stream()
                    .filter(holder -> taken.contains(holder.number()))
                    .toList();
        }
    }

    private Set<Long> taken(ScratchTable renames) {
        String select = "SELECT DISTINCT r.n FROM " + renames.name() + " r JOIN ";
        return Stream.of(
                        select + layout.from() + " ON " + code.target() + " = r.code",
                        select + work.stage().from() + " ON " + code.in("s") + " = r.code",
                        "SELECT n FROM (SELECT n, ROW_NUMBER() OVER (PARTITION BY code ORDER BY n) AS place FROM "
                                + renames.name() + ") ranked WHERE place > 1")
                .flatMap(query -> session.query(query).stream())
                .map(row -> row.number(0))
                .collect(toSet());
    }

    private String joinStage() {
        return "JOIN " + work.stage().from() + " ON s.seq = h.seq";
    }
}
