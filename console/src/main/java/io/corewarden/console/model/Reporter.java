package io.corewarden.console.model;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.Report;
import io.corewarden.console.answer.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums a period up as its records go by, oldest first, so that its length costs no memory. */
public final class Reporter {
    /** A job that comes up again after this many others is counted twice. */
    private static final int MAX_JOBS = 200_000;

    /** Of users, and of kinds of decision. Any more count only in the totals. */
    private static final int MAX_ROWS = 50_000;

    private static final Set<Action> STOPS = EnumSet.of(Action.SUSPEND, Action.REQUEUE, Action.TERMINATE, Action.HOLD);

    private enum Fate {
        FLAGGED,
        STOPPED,
        WOULD_STOP,
        BORROWED,
        WOULD_BORROW,
        LENT
    }

    private record Kind(String policy, Mode mode, Action action) {}

    private static final class Tally {
        final Map<Fate, Long> jobs = new EnumMap<>(Fate.class);
        double grantedHours;
        double usedHours;
        double demandHours;

        long jobs(Fate fate) {
            return jobs.getOrDefault(fate, 0L);
        }
    }

    private final Map<Kind, Report.Count> counts = new HashMap<>();
    private final Map<String, Tally> users = new HashMap<>();
    private final Tally all = new Tally();
    private final Map<String, Boolean> counted = new LinkedHashMap<>();
    private final Map<String, DecisionSummary> stops = new LinkedHashMap<>();
    private final Map<String, DecisionSummary> others = new LinkedHashMap<>();
    private final Map<String, DecisionSummary> failures = new LinkedHashMap<>();
    private final Map<String, Intervention> interventions = new LinkedHashMap<>();
    private long decisions;
    private @Nullable Instant usageSince;

    public void add(DecisionSummary decision) {
        boolean applied = decision.result() == Result.APPLIED || decision.result() == Result.ENDED;
        boolean dry = decision.mode() == Mode.OBSERVE;
        Subject subject = decision.subject();
        Action action = decision.action();
        tally(new Kind(decision.policy(), decision.mode(), action), applied);
        if (decision.result() == Result.FAILED || decision.result() == Result.EXPIRED) {
            keep(failures, decision.id(), decision, Report.MAX_EXAMPLES);
        }
        if (decision.loan() != null) {
            if (action == Action.LEND && (applied || dry)) {
                count(dry ? Fate.WOULD_BORROW : Fate.BORROWED, subject);
                decision.loan().victims().forEach(victim -> count(Fate.LENT, victim));
            }
        } else if (action != Action.ALL_CLEAR && !action.undoes()) {
            addCharge(decision, applied || dry);
        }
    }

    private void addCharge(DecisionSummary decision, boolean happened) {
        Subject subject = decision.subject();
        if (subject.job() == null) {
            keep(others, decision.policy() + " " + subject, decision, Report.MAX_EXAMPLES);
        } else {
            count(Fate.FLAGGED, subject);
            if (STOPS.contains(decision.action()) && happened) {
                count(decision.mode() == Mode.OBSERVE ? Fate.WOULD_STOP : Fate.STOPPED, subject);
                keep(stops, decision.id(), decision, Report.MAX_EXAMPLES);
            }
        }
    }

    public void add(UserUsage usage) {
        double hours = (double) Duration.between(usage.start(), usage.end()).toSeconds() / 3600;
        for (Tally tally : List.of(all, tallyOf(usage.user()))) {
            tally.grantedHours += usage.granted() * hours;
            tally.usedHours += usage.cpuSeconds() / 3600;
            tally.demandHours += usage.demand() * hours;
        }
        if (usageSince == null || usage.start().isBefore(usageSince)) {
            usageSince = usage.start();
        }
    }

    public void add(Intervention intervention) {
        keep(interventions, intervention.id(), intervention, Report.MAX_EXAMPLES);
    }

    public Report report(String cluster, Instant since, Instant until) {
        return new Report(
                cluster,
                since,
                until,
                usageSince,
                new Report.Totals(
                        decisions,
                        all.jobs(Fate.FLAGGED),
                        all.jobs(Fate.STOPPED),
                        all.jobs(Fate.WOULD_STOP),
                        all.jobs(Fate.BORROWED),
                        all.jobs(Fate.WOULD_BORROW),
                        Figures.rounded(all.grantedHours),
                        Figures.rounded(all.usedHours)),
                counts.values().stream()
                        .sorted(Comparator.comparing(Report.Count::policy)
                                .thenComparing(Report.Count::mode)
                                .thenComparing(Report.Count::action))
                        .toList(),
                List.copyOf(stops.values()),
                List.copyOf(others.values()),
                List.copyOf(failures.values()),
                users.entrySet().stream()
                        .map(user -> row(user.getKey(), user.getValue()))
                        .sorted(Comparator.comparingLong(Report.User::flaggedJobs)
                                .thenComparingDouble(Report.User::usedCpuHours)
                                .reversed()
                                .thenComparing(Report.User::user))
                        .toList(),
                List.copyOf(interventions.values()));
    }

    private void tally(Kind kind, boolean applied) {
        decisions++;
        Report.Count before = counts.get(kind);
        if (before != null || counts.size() < MAX_ROWS) {
            counts.put(
                    kind,
                    new Report.Count(
                            kind.policy(),
                            kind.mode(),
                            kind.action(),
                            1 + (before == null ? 0 : before.decisions()),
                            (applied ? 1 : 0) + (before == null ? 0 : before.applied())));
        }
    }

    private void count(Fate fate, Subject job) {
        if (keep(counted, fate + " " + job.user() + " " + job.job(), true, MAX_JOBS)) {
            all.jobs.merge(fate, 1L, Long::sum);
            tallyOf(job.user()).jobs.merge(fate, 1L, Long::sum);
        }
    }

    private Tally tallyOf(@Nullable String user) {
        return user == null || (users.size() >= MAX_ROWS && !users.containsKey(user))
                ? new Tally()
                : users.computeIfAbsent(user, first -> new Tally());
    }

    /** Puts the value last, forgets the first if that makes too many, and tells whether the key is new. */
    private static <T> boolean keep(Map<String, T> newest, String key, T value, int most) {
        boolean isNew = newest.remove(key) == null;
        newest.put(key, value);
        if (newest.size() > most) {
            newest.remove(newest.keySet().iterator().next());
        }
        return isNew;
    }

    private static Report.User row(String user, Tally tally) {
        return new Report.User(
                user,
                tally.jobs(Fate.FLAGGED),
                tally.jobs(Fate.STOPPED) + tally.jobs(Fate.WOULD_STOP),
                tally.jobs(Fate.BORROWED) + tally.jobs(Fate.WOULD_BORROW),
                tally.jobs(Fate.LENT),
                Figures.rounded(tally.grantedHours),
                Figures.rounded(tally.usedHours),
                Figures.rounded(tally.demandHours));
    }
}
