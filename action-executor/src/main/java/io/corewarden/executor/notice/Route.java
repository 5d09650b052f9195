package io.corewarden.executor.notice;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** One channel and all that waits for it. The lock is never held while sending, so posting never waits. */
public final class Route {

    static final int MAX_WAITING = 5_000;
    static final int MAX_WAITING_PER_RECIPIENT = 2_000;

    private record Shipment(Mailbox mailbox, Batch batch) {}

    private final Channel channel;
    private final Terms terms;
    private final Clock clock;
    private final Map<String, Mailbox> mailboxes = new LinkedHashMap<>();

    public Route(Channel channel, Terms terms, Clock clock) {
        this.channel = channel;
        this.terms = terms;
        this.clock = clock;
    }

    /** Sends the message that has been ready longest, and says whether there was one. Call it from one thread. */
    public boolean sendNext() {
        Optional<Shipment> next = takeNext();
        next.ifPresent(shipment -> {
            try {
                channel.send(shipment.mailbox().recipient, shipment.batch());
                delivered(shipment);
            } catch (DeliveryException e) {
                failed(shipment, e);
            } catch (RuntimeException | LinkageError e) {
                // Its message might quote a secret.
                failed(
                        shipment,
                        DeliveryException.lasting(
                                "sending broke with " + e.getClass().getName() + ". Report this as a bug."));
            }
        });
        return next.isPresent();
    }

    synchronized Parcel post(String recipient, Note note, Instant expires) {
        Instant now = clock.instant();
        // Most of a short life is left for retries.
        Duration quarter = Duration.between(now, expires).dividedBy(4);
        Parcel parcel =
                new Parcel(note, now.plus(quarter.compareTo(terms.gather()) < 0 ? quarter : terms.gather()), expires);
        Mailbox mailbox = mailboxes.computeIfAbsent(recipient, name -> new Mailbox(name, terms));
        int divisor = parcel.isUrgent() ? 1 : 2;
        boolean hasRoom = mailbox.size() < MAX_WAITING_PER_RECIPIENT / divisor
                && mailboxes.values().stream().mapToInt(Mailbox::size).sum() < MAX_WAITING / divisor;
        mailbox.add(parcel, hasRoom, now);
        return parcel;
    }

    synchronized void expire() {
        Instant now = clock.instant();
        mailboxes.values().forEach(mailbox -> mailbox.expire(now));
        mailboxes.values().removeIf(Mailbox::isIdle);
    }

    private synchronized Optional<Shipment> takeNext() {
        expire();
        Instant now = clock.instant();
        return mailboxes.values().stream()
                .flatMap(mailbox -> mailbox.readySince(now).map(since -> Map.entry(mailbox, since)).stream())
                .min(Comparator.comparing(Map.Entry::getValue))
                .map(ready -> new Shipment(ready.getKey(), ready.getKey().beginSending(now)));
    }

    private synchronized void delivered(Shipment shipment) {
        shipment.mailbox().delivered(shipment.batch(), clock.instant());
    }

    private synchronized void failed(Shipment shipment, DeliveryException failure) {
        shipment.mailbox().failed(failure, clock.instant());
    }
}
