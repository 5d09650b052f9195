package io.corewarden.console.messaging;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.state.Job;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Desk;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.index.DiskShelf;
import io.corewarden.console.index.Past;
import io.corewarden.console.live.Limits;
import io.corewarden.console.live.ListingLog;
import io.corewarden.console.live.Present;
import io.corewarden.console.live.Survey;
import io.corewarden.console.model.Link;
import io.corewarden.console.model.Model;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * The model, kept current from the bus. The present, decisions and usage each have a thread, so that filing a week of
 * usage holds up neither of the others.
 */
public final class LiveDesk implements Desk, AutoCloseable {
    /** A release that files things differently uses another directory, and so builds its index anew. */
    private static final String INDEX = "index-1";

    private static final Duration SURVEY_EVERY = Duration.ofSeconds(5);
    private static final Duration ECHO_WITHIN = Duration.ofSeconds(5);

    private final BusAddress bus;
    private final DiskShelf shelf;
    private final Surveyor surveyor;
    private final Unreadable unreadable = new Unreadable();
    private final PresentFeed presentFeed;
    private final PastFeed decisionFeed;
    private final PastFeed usageFeed;
    private final List<Worker> workers;
    private final Model model;
    private volatile Survey survey = Survey.NOTHING;
    private volatile boolean surveyed;

    private LiveDesk(BusAddress bus, DiskShelf shelf, Clock clock) {
        this.bus = bus;
        this.shelf = shelf;
        Past past = new Past(shelf);
        Present present = new Present(Limits.forThisHeap(), new Forgiving(past.listings()));
        surveyor = new Surveyor(bus);
        presentFeed = new PresentFeed(bus, surveyor, present, unreadable, clock);
        decisionFeed = new PastFeed(bus, PastFeed.DECISIONS, surveyor, shelf, past, unreadable, clock);
        usageFeed = new PastFeed(bus, PastFeed.USAGE, surveyor, shelf, past, unreadable, clock);
        workers = List.of(
                new Worker("console-survey", this::keepSurveying),
                new Worker("console-present", presentFeed),
                new Worker("console-decisions", decisionFeed),
                new Worker("console-usage", usageFeed));
        model = new Model(bus.cluster(), present, past, new BusLink(), clock);
    }

    /**
     * Returns at once, and outlasts a bus that is away.
     *
     * @throws RefusedException if the index in {@code directory} cannot be opened
     */
    public static LiveDesk start(BusAddress bus, Path directory, Clock clock) {
        DiskShelf shelf = DiskShelf.open(directory.resolve(INDEX));
        try {
            LiveDesk desk = new LiveDesk(bus, shelf, clock);
            desk.workers.forEach(Worker::start);
            return desk;
        } catch (RuntimeException e) {
            shelf.close();
            throw e;
        }
    }

    /** Whether the present has been read. The index may still be filling, which the status tells. */
    public boolean isReady() {
        return surveyed && presentFeed.hasCaughtUp();
    }

    @Override
    public Questions questions(Asker asker) {
        return model.questions(asker);
    }

    @Override
    public Steering steering(Asker asker) {
        return model.steering(asker);
    }

    @Override
    public void close() {
        workers.forEach(Worker::stop);
        workers.forEach(Worker::awaitEnd);
        try (shelf) {
            surveyor.close();
        }
    }

    /** A consumer waits in silence while the bus is away, so this is also what notices. */
    private void keepSurveying(Worker worker) {
        while (worker.goesOn()) {
            survey = surveyor.survey();
            surveyed = true;
            worker.wentWell();
            worker.rest(SURVEY_EVERY);
        }
    }

    private final class BusLink implements Link {
        @Override
        public boolean knowsPresent() {
            return isReady();
        }

        @Override
        public boolean knowsPast() {
            return decisionFeed.hasCaughtUp() && usageFeed.hasCaughtUp();
        }

        @Override
        public Optional<String> trouble() {
            return workers.stream().flatMap(worker -> worker.trouble().stream()).findFirst();
        }

        @Override
        public long unreadable() {
            return unreadable.count();
        }

        @Override
        public Survey survey() {
            return survey;
        }

        /** Waits a little for the records to come back, so that the operator's next page shows the order. */
        @Override
        public void write(List<Message> messages) {
            List<RecordMetadata> written = OrderWriter.write(bus, messages);
            long deadline = System.nanoTime() + ECHO_WITHIN.toNanos();
            while (!written.stream().allMatch(this::hasRead) && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
        }

        private boolean hasRead(RecordMetadata record) {
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            return presentFeed.hasRead(partition, record.offset()) || decisionFeed.hasRead(partition, record.offset());
        }
    }

    /** A full disk must not stop the present. The other feeds meet it too, and they report it. */
    private record Forgiving(ListingLog log) implements ListingLog {
        @Override
        public void started(Job job, Instant time) {
            attempt(() -> log.started(job, time));
        }

        @Override
        public void ended(Job job, Instant time) {
            attempt(() -> log.ended(job, time));
        }

        @Override
        public void advertised(String node, int cpus, Instant time) {
            attempt(() -> log.advertised(node, cpus, time));
        }

        private static void attempt(Runnable write) {
            try {
                write.run();
            } catch (RefusedException e) {
                System.getLogger(LiveDesk.class.getName()).log(Level.DEBUG, e.getMessage());
            }
        }
    }
}
