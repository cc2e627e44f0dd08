package dev.tealwake.shop;

import dev.tealwake.runtime.Deadline;
import dev.tealwake.runtime.PipelineException;
import dev.tealwake.runtime.settings.SettingsException;
import dev.tealwake.runtime.sink.SinkContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One source's work within its Streams task: when to write, what to say, and what to do after a failure. For one thread. */
final class ShopTask implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ShopTask.class);
    private static final int LONGEST_PAUSE_EXPONENT = 5;

    private final ShopRun run;
    private final SinkContext context;
    private final String source;
    private final Catalogue catalogue;
    private final Activity activity;
    private final Freshness freshness;
    private @Nullable SourceTopics topics;
    private @Nullable ShopFollower follower;
    private Deadline retry = Deadline.now();
    private int failures;
    /** Whether this task has written the catalogue. {@link Activity#hasFollowed} also counts earlier tasks. */
    private boolean loaded;

    ShopTask(ShopRun run, String source, Catalogue catalogue) {
        this.run = run;
        this.source = source;
        this.catalogue = catalogue;
        context = run.context();
        activity = run.activity(source);
        freshness = new Freshness(run.started());
        activity.taskStarted();
    }

    /** Deals with the checkpoint at this offset, unless a newer one has been dealt with. */
    void checkpointArrived(long offset) {
        if (topics == null || !topics.hasRead(offset)) {
            step(offset);
        }
    }

    /** Deals with whatever needs no new checkpoint: requests, retries, the lease and the end of the run. */
    void tick() {
        step(-1);
    }

    @Override
    public void close() {
        disconnect();
        closeTopics();
        activity.taskClosed();
    }

    private void step(long offset) {
        boolean finishing = context.finish().isRaised();
        // A run that is to end writes once, after its sources have finished.
        boolean waits = context.once() ? !finishing || !retry.hasPassed() : !finishing && !retry.hasPassed();
        if (waits || activity.hasEnded()) {
            return;
        }
        try {
            follow(offset, finishing);
            failures = 0;
            if (finishing) {
                activity.end();
            }
        } catch (CancellationException e) {
            disconnect();
        } catch (RuntimeException e) {
            fail(e, finishing);
        }
    }

    private void follow(long offset, boolean finishing) {
        if (topics == null) {
            topics = new SourceTopics(context, source, catalogue, run.settings().catalogue());
        }
        boolean connects = follower == null;
        if (follower == null) {
            follower = new ShopFollower(context, run.settings(), source, catalogue, topics.feed(), activity);
        }
        follower.stayAlive();
        if (connects || finishing) {
            topics.catchUp();
        } else {
            topics.readPast(offset);
        }
        CatalogueState state = topics.state();
        if (!loaded && activity.problems().isEmpty()) {
            context.report(source, topics.newest(), topics.feed().progress(state), List.of(), follower::setAside);
        }
        if (!freshness.isReachedBy(state) && !finishing) {
            return;
        }
        boolean whole = state.isWhole();
        if (whole) {
            require(state.missingColumns(context.cluster().schemas()));
            follower.follow(state);
            loaded = true;
            activity.followed();
        }
        List<String> problems = whole ? state.failures() : obstacles(state);
        boolean news = activity.standing(problems, state.isSourceReachable());
        if (news) {
            problems.forEach(problem -> LOG.warn("{}", run.label(source, problem)));
        }
        if (whole || problems.isEmpty()) {
            context.report(source, topics.newest(), topics.feed().progress(state), List.of(), follower::setAside);
        } else if (news) {
            context.reportFailure(source, String.join(". ", problems));
        }
    }

    /** Why the catalogue is not whole. Nothing, if it is only a load that can be waited for. */
    private List<String> obstacles(CatalogueState state) {
        if (!context.once()) {
            // Where the source is a mirror, a missing table may be yet to come.
            return Stream.concat(state.failures().stream(), state.missingTables().stream())
                    .toList();
        }
        require(state.missingTables());
        return state.failures().isEmpty()
                ? List.of("The source has not published the whole catalogue. Run it first")
                : state.failures();
    }

    private static void require(List<String> missing) {
        if (!missing.isEmpty()) {
            throw new SettingsException(missing);
        }
    }

    private void fail(RuntimeException failure, boolean finishing) {
        LOG.debug("{} failed", run.label(source, ""), failure);
        String problem = PipelineException.describe(failure);
        disconnect();
        activity.standing(List.of(problem), topics == null || topics.state().isSourceReachable());
        context.reportFailure(source, problem);
        if (!(failure instanceof ShopFailure || failure instanceof SettingsException)) {
            closeTopics();
            context.cluster().forgetTopics();
        }
        failures++;
        boolean curable = failure instanceof ShopFailure shop
                ? shop.blame() == ShopFailure.Blame.CONNECTION
                : failure instanceof KafkaException;
        // One merchant's missing table must not end a run that streams to others.
        boolean endsTheRun =
                !activity.hasFollowed() && (context.once() || run.sources().size() == 1);
        if (failure instanceof SettingsException settings && endsTheRun) {
            activity.fail(settings);
        } else if (finishing
                && !(context.once() && curable && failures <= run.settings().maxRetries())) {
            activity.end();
        } else {
            Duration pause = Duration.ofSeconds(1L << Math.min(failures, LONGEST_PAUSE_EXPONENT));
            retry = Deadline.after(pause);
            LOG.warn("{} (trying again in {} s)", run.label(source, problem), pause.toSeconds());
        }
    }

    private void disconnect() {
        if (follower != null) {
            follower.close();
            follower = null;
        }
    }

    private void closeTopics() {
        if (topics != null) {
            topics.close();
            topics = null;
        }
    }
}
