package io.corewarden.engine.proposal;

import io.corewarden.bus.Message;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.proposal.Proposal;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.state.Table;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The proposals that wait for a tick, and the replies to those that were judged. How far the topic has been judged is
 * written together with the replies, so each is given once, whenever the engine dies.
 */
public final class Inbox {

    /** The most that one tick judges. The rest wait on the bus. */
    public static final int CAPACITY = 500;

    /** Answers share their topic, and its byte limit, with the record of what was done to jobs. */
    static final int MAX_ANSWERS_PER_HOUR = 10_000;

    private static final Logger LOG = System.getLogger(Inbox.class.getName());
    private static final String PLACE = "place";
    private static final Duration WARN_AGAIN = Duration.ofMinutes(1);

    /** An engine that has just started is in doubt for a moment, which is no reason to refuse anything. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /**
     * How far the topic has been judged.
     *
     * @param next the first offset that has not
     * @param answers how many were refused on outcomes since {@code hour} began
     */
    public record Place(long next, Instant hour, int answers) {}

    private final String cluster;
    private final Table<Place> places = new Table<>("proposals", Place.class);
    private final Table<Claim> claims = new Table<>("claim", Claim.class);
    private final Deque<Arrival> waiting = new ArrayDeque<>();
    private final List<Message> replies = new ArrayList<>();
    private @Nullable Instant doubtSince;
    private Instant nextWarning = Instant.MIN;
    private long accepted;

    public Inbox(String cluster) {
        this.cluster = cluster;
    }

    public List<Table<?>> tables() {
        return List.of(places, claims);
    }

    /** The first offset that is neither judged nor waiting here. */
    public long nextOffset() {
        return waiting.isEmpty() ? place().next() : waiting.getLast().offset() + 1;
    }

    public int room() {
        return CAPACITY - waiting.size();
    }

    public void add(Arrival arrival) {
        waiting.add(arrival);
    }

    /** How many passed the rails since this engine started. */
    public long accepted() {
        return accepted;
    }

    public void drainTo(List<Message> out) {
        out.addAll(replies);
        replies.clear();
    }

    Table<Claim> claims() {
        return claims;
    }

    /** Those that this tick must judge. */
    List<Arrival> take(boolean inDoubt, Instant now) {
        if (!inDoubt || doubtSince == null) {
            doubtSince = inDoubt ? now : null;
        }
        List<Arrival> taken = new ArrayList<>();
        if (doubtSince != null && now.isBefore(doubtSince.plus(PATIENCE))) {
            return taken;
        }
        while (taken.size() < CAPACITY && !waiting.isEmpty()) {
            Arrival arrival = waiting.remove();
            Place place = place();
            if (arrival.offset() > place.next() && place.next() > 0) {
                warn((arrival.offset() - place.next()) + " proposals left their topic before they were read.", now);
            }
            places.put(PLACE, new Place(arrival.offset() + 1, place.hour(), place.answers()));
            taken.add(arrival);
        }
        return taken;
    }

    void accept() {
        accepted++;
    }

    void refuse(Arrival arrival, Proposal proposal, Subject subject, String why, Instant now) {
        Place place = place();
        if (Duration.between(place.hour(), now).abs().toHours() >= 1) {
            place = new Place(place.next(), now, 0);
        }
        if (place.answers() >= MAX_ANSWERS_PER_HOUR) {
            bury(arrival, "refused, after " + MAX_ANSWERS_PER_HOUR + " others within the hour: " + why, now);
            return;
        }
        places.put(PLACE, new Place(place.next(), place.hour(), place.answers() + 1));
        replies.add(proposal.refusal(cluster, subject, why, now));
    }

    void bury(Arrival arrival, String cause, Instant now) {
        UnreadableRecordException why = new UnreadableRecordException(cause);
        replies.add(DeadLetter.of("engine", arrival.message(), 0, arrival.offset(), why)
                .toMessage());
        warn("The proposal at offset " + arrival.offset() + " went to dead-letters: " + cause, now);
    }

    private void warn(String text, Instant now) {
        if (!now.isBefore(nextWarning)) {
            nextWarning = now.plus(WARN_AGAIN);
            LOG.log(Level.WARNING, Text.printable(text, 600) + " (Proposals are logged once a minute at most.)");
        }
    }

    private Place place() {
        return places.get(PLACE).orElse(new Place(0, Instant.EPOCH, 0));
    }
}
