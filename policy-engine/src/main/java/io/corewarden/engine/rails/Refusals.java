package io.corewarden.engine.rails;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.state.Table;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Records the last refusal of each rail for each policy and subject, without repeating itself every tick. */
public final class Refusals {

    public static final Subject CLUSTER = new Subject(null, null, null, null);
    public static final String EVERY_POLICY = "*";

    private static final Logger LOG = System.getLogger(Refusals.class.getName());
    private static final Duration REPEAT_AFTER = Duration.ofMinutes(10);
    private static final Duration KEEP = Duration.ofDays(1);
    private static final int MAX_KEPT = 50_000;

    private final Table<Refusal> table;

    public Refusals(Table<Refusal> table) {
        this.table = table;
    }

    public void note(Instant now, String policy, Subject subject, Refusal.Rail rail, String reason) {
        String key = policy + "/" + Report.key(subject) + "/" + rail.label();
        Optional<Refusal> last = table.get(key);
        if (last.isPresent() ? now.isBefore(last.get().time().plus(REPEAT_AFTER)) : table.size() >= MAX_KEPT) {
            return;
        }
        table.put(key, new Refusal(now, policy, subject, rail, reason));
        // The engine logs standing down itself, at each change.
        if (rail != Refusal.Rail.STALE) {
            LOG.log(
                    subject.equals(CLUSTER) ? Level.WARNING : Level.INFO,
                    Text.printable(policy + " is not acting on " + subject.describe() + ": " + reason, 2000));
        }
    }

    public void forgetOld(Instant now) {
        table.removeIf(refusal -> refusal.time().plus(KEEP).isBefore(now));
    }
}
