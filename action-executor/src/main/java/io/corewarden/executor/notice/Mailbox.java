package io.corewarden.executor.notice;

import io.corewarden.executor.time.SteadyClock;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What waits for one recipient, and when it may go. Its route's lock guards it. */
final class Mailbox {

    private static final Logger LOG = System.getLogger(Courier.class.getName());
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
    private static final int MAX_DOUBLINGS = 4;

    final String recipient;

    private final Terms terms;
    private final String name;
    private final List<Parcel> waiting = new ArrayList<>();
    private final Deque<Instant> sent = new ArrayDeque<>();
    private final Covers covers = new Covers();
    private List<Parcel> sending = List.of();
    private Instant retryAt = Instant.MIN;
    private int failures;
    private @Nullable String trouble;

    Mailbox(String recipient, Terms terms) {
        this.recipient = recipient;
        this.terms = terms;
        this.name = terms.name() + " " + recipient;
    }

    int size() {
        return waiting.size() + sending.size();
    }

    boolean isIdle() {
        return size() == 0 && sent.isEmpty() && covers.isEmpty();
    }

    void add(Parcel parcel, boolean hasRoom, Instant now) {
        if (settleIfCovered(parcel, now)) {
            return;
        }
        if (hasRoom) {
            waiting.add(parcel);
        } else {
            giveUp(List.of(parcel), "too many notices wait to be sent. See the log for what holds them up.");
        }
    }

    /** Since when a message has been ready to go; empty if none is. */
    Optional<Instant> readySince(Instant now) {
        return waiting.stream()
                .filter(parcel -> sent.size() < allowance(parcel))
                .map(parcel -> parcel.due.isAfter(retryAt) ? parcel.due : retryAt)
                .min(Comparator.naturalOrder())
                .filter(ready -> !ready.isAfter(now));
    }

    /** Takes out all that fits in one message, due or not, the urgent first. */
    Batch beginSending(Instant now) {
        sending = waiting.stream()
                .sorted(Comparator.comparing(parcel -> !parcel.isUrgent()))
                .limit(terms.notesPerMessage())
                .toList();
        waiting.removeAll(Set.copyOf(sending));
        return new Batch(
                sending.stream().map(parcel -> parcel.note).toList(),
                now,
                terms.cover().isZero() ? null : now.plus(terms.cover()).truncatedTo(ChronoUnit.SECONDS));
    }

    void delivered(Batch batch, Instant now) {
        int others = sending.size() - 1;
        Receipt receipt = new Receipt(
                true,
                "Sent by " + name
                        + (others == 0 ? "" : ", with " + Wording.count(others, "other notice", "other notices"))
                        + ".");
        sending.forEach(parcel -> parcel.settle(receipt));
        LOG.log(Level.INFO, "Sent " + Wording.count(sending.size(), "notice", "notices") + " by " + name + ".");
        sending = List.of();
        sent.add(now);
        failures = 0;
        trouble = null;
        covers.add(batch);
        waiting.removeIf(parcel -> settleIfCovered(parcel, now));
    }

    void failed(DeliveryException failure, Instant now) {
        if (failure.mayPass()) {
            if (trouble == null) {
                LOG.log(Level.WARNING, "Trying again to send by " + name + ", since " + failure.why());
            }
            waiting.addAll(0, sending);
        } else {
            giveUp(sending, failure.why());
        }
        sending = List.of();
        trouble = failure.why();
        retryAt = now.plus(FIRST_RETRY.multipliedBy(1L << Math.min(failures++, MAX_DOUBLINGS)));
    }

    /** What is being sent is left alone, since it may yet arrive. */
    void expire(Instant now) {
        sent.removeIf(time -> !time.plus(HOUR).isAfter(now) || SteadyClock.wasSetBack(time, now));
        if (SteadyClock.wasSetBack(retryAt, now)) {
            retryAt = now;
        }
        covers.forgetEnded(now);
        List<Parcel> late = waiting.stream()
                .filter(parcel -> now.isAfter(parcel.expires) || predatesSetBack(parcel, now))
                .toList();
        if (!late.isEmpty()) {
            waiting.removeAll(Set.copyOf(late));
            giveUp(late, whyLate(late.get(0), now));
        }
    }

    private boolean predatesSetBack(Parcel parcel, Instant now) {
        return SteadyClock.wasSetBack(parcel.due, now.plus(terms.gather()));
    }

    private String whyLate(Parcel parcel, Instant now) {
        if (predatesSetBack(parcel, now)) {
            return "the clock was set back while it waited.";
        }
        if (trouble != null) {
            return trouble;
        }
        return sent.size() >= allowance(parcel)
                ? "that recipient has had " + Wording.count(sent.size(), "message", "messages")
                        + " within the hour. Wait, or for mail raise notices.mail.per-hour."
                : "it expired while others were being sent. See the log for what held them up.";
    }

    /** Half is kept for warnings, or all-clears could use it up and shield a job from ever being warned. */
    private int allowance(Parcel parcel) {
        return parcel.isUrgent() ? terms.perHour() : Math.max(1, terms.perHour() / 2);
    }

    private boolean settleIfCovered(Parcel parcel, Instant now) {
        Optional<Instant> earlier = covers.claim(parcel.note, now);
        earlier.ifPresent(time -> parcel.settle(new Receipt(
                true,
                "Covered by the " + name + " at " + time.truncatedTo(ChronoUnit.SECONDS)
                        + ", which said that it stands for this array's other tasks too. No new one was sent.")));
        return earlier.isPresent();
    }

    private void giveUp(List<Parcel> parcels, String why) {
        parcels.forEach(parcel -> parcel.settle(new Receipt(false, "The " + name + " failed: " + why)));
        LOG.log(
                Level.WARNING,
                "Gave up sending " + Wording.count(parcels.size(), "notice", "notices") + " by " + name + ": " + why);
    }
}
