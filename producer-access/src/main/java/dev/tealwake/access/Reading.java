package dev.tealwake.access;

import static java.util.Objects.requireNonNull;

import com.healthmarketscience.jackcess.Database;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.source.Selection;
import dev.tealwake.schemas.Row;
import dev.tealwake.schemas.Structure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One copy of the file, in which every selected table has been read to its end and found sound. */
final class Reading implements AutoCloseable {
    private final AccessFile file;
    private final PrivateCopy copy;
    private final Decoding decoding;
    private final Map<String, AccessTable> tables = new LinkedHashMap<>();
    private final Map<String, Census> censuses = new LinkedHashMap<>();
    private final Catalog catalog;
    private final Structure structure;

    /** Takes over the copy. Pages that are as they were in {@code earlier} are not read again. */
    Reading(AccessFile file, PrivateCopy copy, Selection selection, @Nullable Reading earlier) {
        this.file = file;
        this.copy = copy;
        boolean reuses = earlier != null && earlier.shareStore();
        decoding = earlier != null && reuses
                ? new Decoding(
                        new PageLog(),
                        earlier.decoding.store(),
                        earlier.fingerprint().changedIn(copy.fingerprint()))
                : new Decoding(new PageLog(), new RowStore(), new BitSet());
        Map<String, Census> known = earlier != null && reuses ? earlier.censuses : Map.of();
        try {
            Database database =
                    decode("its header", () -> file.open(copy.bytes().channel(), decoding.pages()));
            catalog = decode("its list of tables", () -> new Catalog(database, selection));
            for (String name : catalog.local()) {
                censuses.putAll(decode("the table " + name, () -> count(name, known)));
            }
            structure = decode("its design", () -> StructureReader.read(database, tables.values()));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Opens a table with its children, and takes the census of each. */
    private Map<String, Census> count(String name, Map<String, Census> known) throws IOException {
        decoding.pages().drain();
        List<AccessTable> family = catalog.open(name);
        int[] opening = decoding.pages().drain();
        Map<String, Census> counted = new LinkedHashMap<>();
        for (AccessTable table : family) {
            if (tables.put(table.name(), table) != null) {
                throw new PipelineException("Two complex columns in " + file.path() + " would both be published as "
                        + table.name() + ". Rename one in Access, or exclude that name.");
            }
            Census earlier = known.get(table.name());
            counted.put(
                    table.name(),
                    earlier != null && earlier.stillHolds(table, decoding)
                            ? earlier
                            : new Census(table, opening, decoding, earlier));
        }
        return counted;
    }

    private boolean shareStore() {
        return decoding.store()
                .share(censuses.values().stream().mapToLong(Census::storedBytes).sum());
    }

    boolean hasRested() {
        return copy.rested();
    }

    Fingerprint fingerprint() {
        return copy.fingerprint();
    }

    /** By table name. A table that has not changed has the very same census as in the earlier reading. */
    Map<String, Census> censuses() {
        return censuses;
    }

    Structure structure() {
        return structure;
    }

    List<String> linkedTables() {
        return catalog.linked();
    }

    boolean isLeftOutChild(String name) {
        return decode("the parent of " + name, () -> catalog.isLeftOutChild(name));
    }

    void scan(String table, Consumer<Row> rows) {
        try {
            requireNonNull(censuses.get(table)).scan(requireNonNull(tables.get(table)), decoding.store(), rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            decoding.pages().drain();
        }
    }

    /** On damage, Jackcess throws anything from an {@link IOException} to a {@link NegativeArraySizeException}. */
    private <T> T decode(String part, Callable<T> work) {
        try {
            return work.call();
        } catch (PipelineException e) {
            throw e;
        } catch (Exception e) {
            throw new UnreadableException(
                    file.path() + " is half-written, damaged or not an Access file (" + part + ": "
                            + DamageException.sign(e) + "). If this lasts, run Compact and Repair in Access.",
                    e);
        }
    }

    @Override
    public void close() {
        decoding.store().release();
        copy.close();
    }
}
