package io.corewarden.agent.send;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corewarden.agent.link.Link;
import io.corewarden.agent.link.Links;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.sample.SampleSigner;
import io.corewarden.bus.sample.Samples;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends samples in order, one at a time, on a thread of its own. After any failure, and when its credential changes,
 * it connects afresh.
 */
public final class Sender implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);

    private static final int MAX_SAMPLES = 720;
    private static final long MAX_BYTES = 4 << 20;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);

    /** Up to 8 s, which leaves a restarted broker most of the 30 s in which all should work again. */
    private static final int MAX_DOUBLINGS = 4;

    private static final Duration FLUSH = Duration.ofSeconds(3);

    /** What the sender has done so far. */
    public record Status(boolean connected, long sent, long failures, long dropped, int waiting, long waitingBytes) {}

    private final Supplier<Credential> credentials;
    private final Function<BusAddress, Link> links;
    private final SampleSigner signer;
    private final Backlog backlog;
    private final LongSupplier nanos;
    private final Clock clock;
    private final Duration firstPause;
    private final Thread thread = new Thread(this::run, "sender");
    private final CountDownLatch closing = new CountDownLatch(1);
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong failures = new AtomicLong();
    private volatile boolean connected;

    private Credential credential;
    private @Nullable Link link;
    private @Nullable Trouble trouble;
    private int failuresInARow;

    Sender(
            Supplier<Credential> credentials,
            Function<BusAddress, Link> links,
            Backlog backlog,
            LongSupplier nanos,
            Clock clock,
            Duration firstPause) {
        this.credentials = credentials;
        this.credential = credentials.get();
        this.signer = new SampleSigner(nanos);
        this.links = links;
        this.backlog = backlog;
        this.nanos = nanos;
        this.clock = clock;
        this.firstPause = firstPause;
    }

    public static Sender to(Supplier<Credential> credentials) {
        Backlog backlog = new Backlog(MAX_SAMPLES, MAX_BYTES);
        return new Sender(credentials, Links::open, backlog, System::nanoTime, Clock.systemUTC(), FIRST_PAUSE).start();
    }

    Sender start() {
        thread.setDaemon(true);
        thread.start();
        return this;
    }

    /** Never waits. */
    public void offer(NodeSample sample) {
        backlog.add(new Backlog.Held(sample.toByteArray(), nanos.getAsLong()));
    }

    public Status status() {
        return new Status(connected, sent.get(), failures.get(), backlog.dropped(), backlog.size(), backlog.bytes());
    }

    private void run() {
        try {
            for (Backlog.Held held = backlog.take(); held != null; held = backlog.take()) {
                try {
                    deliver(held);
                } catch (Link.StaleException e) {
                    LOG.debug("Connecting afresh.", e);
                    backlog.putBack(held);
                    disconnect();
                } catch (IOException | RuntimeException e) {
                    failed(held, e);
                    if (closing.getCount() == 0) {
                        return;
                    }
                    pause();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            disconnect();
        }
    }

    private void deliver(Backlog.Held held) throws InterruptedException, IOException {
        Link broker = connect();
        BusAddress bus = credential.bus();
        // Waits for the broker here, so that the wait is inside the stamp below.
        int partitions = broker.partitions();
        long heldMillis = NANOSECONDS.toMillis(nanos.getAsLong() - held.sinceNanos);
        if (heldMillis > Samples.MAX_HELD_MILLIS) {
            backlog.countDropped();
            return;
        }
        NodeSample sample = NodeSample.newBuilder()
                .mergeFrom(held.sample)
                .setHeldMillis((int) heldMillis)
                .setSentEpochMillis(clock.millis())
                .build();
        if (!signer.deliver(credential.key(), Samples.message(sample), partitions, broker::append)) {
            backlog.putBack(held);
            return;
        }
        if (!connected) {
            LOG.info("Sending samples to {}. Waiting: {}; dropped so far: {}.", bus, backlog.size(), backlog.dropped());
        }
        connected = true;
        trouble = null;
        failuresInARow = 0;
        sent.incrementAndGet();
    }

    private Link connect() {
        Credential latest = credentials.get();
        if (!latest.equals(credential)) {
            credential = latest;
            connected = false;
            trouble = null;
            disconnect();
        }
        if (link == null) {
            link = links.apply(credential.bus());
        }
        return link;
    }

    private void failed(Backlog.Held held, Exception failure) {
        if (Trouble.root(failure) instanceof RecordTooLargeException) {
            backlog.countDropped(); // It would block all the others for ever.
        } else {
            backlog.putBack(held);
        }
        Trouble now = Trouble.of(failure);
        if (now != trouble) {
            LOG.warn(
                    "Cannot send to {}. {}. The agent keeps measuring and trying.",
                    credential.bus(),
                    now.explain(failure));
        }
        trouble = now;
        connected = false;
        failures.incrementAndGet();
        disconnect();
    }

    /** Of random length, so that a fleet does not return to a restarted broker all at once. */
    private void pause() throws InterruptedException {
        long longest = firstPause.toMillis() << Math.min(failuresInARow++, MAX_DOUBLINGS);
        if (closing.await(ThreadLocalRandom.current().nextLong(longest / 2, longest + 1), MILLISECONDS)) {
            LOG.debug("Trying once more before stopping.");
        }
    }

    private void disconnect() {
        Link old = link;
        link = null;
        if (old != null) {
            try {
                old.close();
            } catch (RuntimeException e) {
                LOG.debug("The link did not close cleanly.", e);
            }
        }
    }

    /** Gives the waiting samples a few seconds to leave. */
    @Override
    public void close() {
        closing.countDown();
        backlog.close();
        try {
            thread.join(FLUSH.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (thread.isAlive() || backlog.size() > 0) {
            LOG.warn("Stopping with samples unsent.");
        }
        thread.interrupt();
    }
}
