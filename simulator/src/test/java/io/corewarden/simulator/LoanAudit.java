package io.corewarden.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import io.corewarden.bus.state.StateChange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks every loan on the bus against the listing before it, in whole numbers and without the policy's code. */
final class LoanAudit {

    private final long seed;
    private final int capacity;
    private final Map<String, Integer> weights;
    private final Map<String, Job> jobs = new HashMap<>();
    private final Map<String, Decision> inFlight = new HashMap<>();
    private final Set<String> answered = new HashSet<>();
    private final Map<String, String> borrowersByLoan = new HashMap<>();

    LoanAudit(long seed, int capacity, Map<String, Integer> weights) {
        this.seed = seed;
        this.capacity = capacity;
        this.weights = weights;
    }

    void check(List<Message> log) throws UnreadableRecordException {
        for (Message message : log) {
            if (message.topic() == Topic.CLUSTER_STATE) {
                follow(StateChange.read(message).orElseThrow());
            } else if (message.topic() == Topic.OUTCOMES) {
                answered.add(Outcome.read(message).decision());
            } else if (message.topic() == Topic.DECISIONS
                    && Decision.read(message).action() == Action.LEND) {
                check(Decision.read(message));
            }
        }
    }

    private void follow(StateChange change) {
        if (change instanceof StateChange.JobListed listed) {
            jobs.put(listed.job().id(), listed.job());
        } else if (change instanceof StateChange.JobGone gone) {
            jobs.remove(gone.id());
        } else if (change instanceof StateChange.LoanListed listed) {
            borrowersByLoan.put(
                    listed.loan().terms().id(), listed.loan().borrower().job());
        } else if (change instanceof StateChange.LoanGone gone) {
            borrowersByLoan.remove(gone.id());
        } else if (change instanceof StateChange.Polled poll && poll.failure() == null) {
            inFlight.keySet().removeAll(answered);
        }
    }

    private void check(Decision loan) {
        String what = "seed " + seed + ": " + loan.reason();
        int active = jobs.values().stream()
                .map(Job::user)
                .distinct()
                .mapToInt(weights::get)
                .sum();
        String borrower = loan.subject().user();
        int before = cpus(borrower, JobState.RUNNING) + cpus(borrower, JobState.SUSPENDED);
        for (Subject victim : loan.loan().victims()) {
            assertThat(stateOf(jobs.get(victim.job()))).as(what).isEqualTo(JobState.RUNNING);
            assertThat(borrowersByLoan).as(what).doesNotContainValue(victim.job());
            assertThat(cpus(victim.user(), JobState.RUNNING) * active)
                    .as(what)
                    .isGreaterThan(capacity * weights.get(victim.user()));
        }

        inFlight.put(loan.id(), loan);

        for (Subject victim : loan.loan().victims()) {
            int roundedDown = capacity * weights.get(victim.user()) / active;
            assertThat(cpus(victim.user(), JobState.RUNNING)).as(what).isGreaterThanOrEqualTo(roundedDown);
        }
        if (before > 0) {
            int roundedUp = (capacity * weights.get(borrower) + active - 1) / active;
            assertThat(before + jobs.get(loan.subject().job()).cpus()).as(what).isLessThanOrEqualTo(roundedUp);
        }
    }

    private int cpus(String user, JobState state) {
        return jobs.values().stream()
                .filter(job -> job.user().equals(user) && stateOf(job) == state)
                .mapToInt(Job::cpus)
                .sum();
    }

    /** As it will be once the loans in flight have opened. */
    private JobState stateOf(Job job) {
        for (Decision loan : inFlight.values()) {
            if (job.id().equals(loan.subject().job())) {
                return JobState.RUNNING;
            }
            if (LoanStory.victims(loan).contains(job.id())
                    && jobs.containsKey(loan.subject().job())) {
                return JobState.SUSPENDED;
            }
        }
        return job.state();
    }
}
