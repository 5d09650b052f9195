package io.corewarden.engine.rails;

import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.state.Table;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records the last refusal of each rail for each policy and subject, without repeating itself every tick. */
public final class Refusals {

    private static final Logger LOG = System.getLogger(Refusals.class.getName());
    private static final Duration REPEAT_AFTER = Duration.ofMinutes(10);
    private static final Duration KEEP = Duration.ofDays(1);
    private static final int MAX_KEPT = 50_000;

    private final Table<Refusal> table;
    private final Consumer<Refusal> listener;

    public Refusals(Table<Refusal> table) {
        this(table, refusal -> {});
    }

    /** {@code listener} hears all that a rail refuses, whether it is news or not. */
    public Refusals(Table<Refusal> table, Consumer<Refusal> listener) {
        this.listener = listener;
        this.table = table;
    }

    public void note(Instant now, String policy, Subject subject, Refusal.Rail rail, String reason) {
        Refusal refusal = new Refusal(now, policy, subject, rail, reason, null);
        listener.accept(refusal);
        String key = key(policy, subject, rail);
        if (!isNews(key, null, now)) {
            return;
        }
        table.put(key, refusal);
        // The engine logs standing down itself, at each change.
        if (rail != Refusal.Rail.STALE) {
            LOG.log(
                    subject.equals(Subject.NONE) ? Level.WARNING : Level.INFO,
                    Text.printable(policy + " is not acting on " + subject.describe() + ": " + reason, 2000));
        }
    }

    /** Not logged: on a full cluster, that most waiting jobs get no loan is the normal state. */
    public void noLoan(Instant now, String policy, Subject subject, String code, Supplier<String> reason) {
        String key = key(policy, subject, Refusal.Rail.DECLINED);
        if (isNews(key, code, now)) {
            table.put(key, new Refusal(now, policy, subject, Refusal.Rail.DECLINED, reason.get(), code));
        }
    }

    private boolean isNews(String key, @Nullable String code, Instant now) {
        Refusal last = table.get(key).orElse(null);
        if (last == null) {
            // Reasons for no loan are many, and must leave room for the rails' own.
            return table.size() < (code == null ? MAX_KEPT : MAX_KEPT / 2);
        }
        return !Objects.equals(code, last.code()) || !now.isBefore(last.time().plus(REPEAT_AFTER));
    }

    private static String key(String policy, Subject subject, Refusal.Rail rail) {
        return policy + "/" + Report.key(subject) + "/" + rail.label();
    }

    public void forgetOld(Instant now) {
        Instant oldest = now.minus(KEEP);
        table.removeIf(refusal -> refusal.time().isBefore(oldest));
    }
}
