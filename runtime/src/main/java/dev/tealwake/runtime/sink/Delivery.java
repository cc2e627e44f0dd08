package dev.tealwake.runtime.sink;

import static java.util.stream.Collectors.toSet;

import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.TableException;
import dev.tealwake.runtime.topics.Checkpoint;
import dev.tealwake.runtime.topics.Generation;
import dev.tealwake.runtime.topics.RangeReader;
import dev.tealwake.runtime.topics.TableState;
import dev.tealwake.runtime.topics.TableState.Phase;
import dev.tealwake.runtime.topics.TopicNames;
import dev.tealwake.schemas.TableSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One batch under way: the tables that have been fed into it, and the progress that it would commit. */
final class Delivery {
    private final SinkContext context;
    private final String source;
    private final Batch batch;
    private final Backlog backlog;
    private final ReloadHold hold;
    private final Map<String, Progress> progress;
    private final Map<String, TableFeed> feeds = new HashMap<>();

    Delivery(SinkContext context, String source, Batch batch, Backlog backlog, ReloadHold hold) {
        this.context = context;
        this.source = source;
        this.batch = batch;
        this.backlog = backlog;
        this.hold = hold;
        progress = new HashMap<>(batch.start());
    }

    /**
     * Feeds every table that is behind as far as the checkpoint allows, and returns false if one failed.
     *
     * @param loadingView the one view whose unfinished load is to be staged, if any
     */
    boolean advance(Checkpoint checkpoint, @Nullable String loadingView, RangeReader reader) {
        dropTables(checkpoint);
        List<TableState> behind = checkpoint.tables().stream()
                .filter(table -> backlog.isBehind(table, progress))
                .toList();
        reader.expect(
                behind.stream().map(this::topic).map(TopicNames::partition).toList());
        for (TableState table : behind) {
            boolean wanted = table.hasWholeState()
                    || !table.view()
                    || table.name().equals(loadingView)
                    || feeds.containsKey(table.name());
            try {
                if (wanted) {
                    feed(table, reader);
                }
            } catch (TableException e) {
                backlog.fail(table.name(), PipelineException.describe(e));
                return false;
            }
        }
        return true;
    }

    /** Whether a commit now would show only whole tables, all but views at one moment. */
    boolean isWhole(Checkpoint checkpoint) {
        return !isAbandoned(checkpoint)
                && checkpoint.tables().stream()
                        .noneMatch(table -> table.loading() && (!table.view() || feeds.containsKey(table.name())));
    }

    /** Whether the batch holds part of a load that the source has given up. */
    boolean isAbandoned(Checkpoint checkpoint) {
        return !checkpoint.tables().stream()
                .filter(table -> table.loading() || table.hasWholeState())
                .map(TableState::name)
                .collect(toSet())
                .containsAll(feeds.keySet());
    }

    /** Whether changes that are whole wait in the batch for nothing but a view's load. */
    boolean waitsOnlyForAView(Checkpoint checkpoint) {
        return checkpoint.tables().stream().noneMatch(table -> table.loading() && !table.view())
                && checkpoint.tables().stream()
                        .anyMatch(table -> table.hasWholeState() && feeds.containsKey(table.name()));
    }

    /** Returns false if the target refused a table, in which case nothing is committed. */
    boolean commit(Checkpoint checkpoint) {
        Map<String, String> refused = batch.prepare();
        if (!refused.isEmpty()) {
            feeds.forEach((table, feed) ->
                    Optional.ofNullable(refused.get(feed.targetName())).ifPresent(why -> backlog.fail(table, why)));
            return false;
        }
        backlog.applied(feeds.keySet());
        // Tables that did not change are current to the checkpoint's time too.
        checkpoint.tables().stream()
                .filter(table ->
                        table.hasWholeState() && backlog.from(table, progress).equals(table.whole()))
                .forEach(this::reach);
        batch.commit(backlog.withStatus(progress, checkpoint));
        return true;
    }

    /** Commits no rows: only which tables are loading, failing or dropped. */
    void commitStatus(Checkpoint checkpoint) {
        dropTables(checkpoint);
        batch.commit(backlog.withStatus(progress, checkpoint));
    }

    long tablesLoaded() {
        return feeds.values().stream().filter(TableFeed::isReplacing).count();
    }

    private void feed(TableState table, RangeReader reader) {
        if (table.hasWholeState()) {
            hold.check(table, progress.get(table.name()));
        }
        Generation generation = table.generation();
        TableFeed feed = feeds.get(table.name());
        if (feed == null || feed.generation() != generation.id()) {
            TableSchema schema = context.cluster().schemas().table(generation.schemaId());
            feed = new TableFeed(context, batch, topic(table), schema, generation, backlog.from(table, progress));
            feeds.put(table.name(), feed);
        }
        feed.advance(reader, generation, table.hasWholeState() ? table.whole() : table.end());
        feed.pause();
        if (table.hasWholeState()) {
            reach(table);
        }
    }

    private String topic(TableState table) {
        return context.cluster().names().table(source, table.name());
    }

    private void reach(TableState table) {
        progress.put(table.name(), Progress.reached(table));
    }

    private void dropTables(Checkpoint checkpoint) {
        for (TableState table : checkpoint.tables()) {
            Progress stored = table.phase() == Phase.DROPPED ? progress.remove(table.name()) : null;
            if (stored != null && stored.asOf() != 0 && !isTaken(stored.targetName(), checkpoint)) {
                batch.drop(stored.targetName());
            }
        }
    }

    private static boolean isTaken(String targetName, Checkpoint checkpoint) {
        return checkpoint.tables().stream()
                .anyMatch(table ->
                        table.phase() != Phase.DROPPED && table.targetName().equalsIgnoreCase(targetName));
    }
}
