package io.corewarden.simulator;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random clusters and workloads, with late decisions, restarts and outages. A test's name gives its seed. */
class LoanPropertiesTest {

    private static final List<String> USERS = List.of("alice", "bob", "carol", "dave");
    private static final int ROUNDS = 20;
    private static final int BUSY_SECONDS = 20;
    private static final int ROUND_SECONDS = 120;

    private final Map<String, Integer> weights = new TreeMap<>();
    private Random random;
    private LoanStory story;
    private int cpusPerHost;
    private int capacity;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void promisesHold(long seed) throws Exception {
        assertThat(run(seed)).as("loans that opened with seed %d", seed).isGreaterThanOrEqualTo(5);
    }

    @Tag("slow")
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("manySeeds")
    void promisesHoldForManySeeds(long seed) throws Exception {
        assertThat(run(seed)).as("loans that opened with seed %d", seed).isPositive();
    }

    static LongStream manySeeds() {
        return LongStream.range(100, 130);
    }

    private long run(long seed) throws Exception {
        random = new Random(seed);
        int hosts = 3 + random.nextInt(3);
        cpusPerHost = 2 << random.nextInt(3);
        capacity = hosts * cpusPerHost;
        USERS.forEach(user -> weights.put(user, 1 + random.nextInt(2)));
        String recall = random.nextBoolean() ? ", max-loan: 4m, after-max-loan: recall" : "";
        story = new LoanStory(
                hosts, cpusPerHost, "min-run: 1m, shares: " + weights.toString().replace("=", ": ") + recall);

        for (int round = 0; round < ROUNDS; round++) {
            playRound(seed);
        }
        drain(seed);
        new LoanAudit(seed, capacity, weights).check(story.cluster.services().log());

        long opened = story.cluster.outcomes().stream()
                .filter(outcome -> outcome.action() == Action.LEND && outcome.status() == Outcome.Status.APPLIED)
                .filter(outcome -> !outcome.decision().contains("/"))
                .count();
        System.out.println(
                "MEASURED seed " + seed + ": " + story.loans().size() + " loans decided, " + opened + " opened");
        return opened;
    }

    /** Jobs come and go, and then nothing changes but what loans change. */
    private void playRound(long seed) {
        int fault = random.nextInt(8);
        Instant calm = story.cluster.now().plusSeconds(BUSY_SECONDS + 11);
        for (int second = 0; second < ROUND_SECONDS; second++) {
            if (second < BUSY_SECONDS) {
                stir();
            }
            story.cluster.services().delayDecisions(fault == 0 && second < 70);
            story.cluster.queue().setDown(fault == 1 && second > 40 && second < 70);
            if (fault == 2 && second == 45) {
                story.restartEngine();
            }
            story.cluster.advance(ofSeconds(1));
            noHostIsOverfull(seed);
        }
        noCounterLoanSince(calm, seed);
    }

    private void stir() {
        List<Job> jobs = story.jobs();
        if (jobs.stream().filter(job -> job.user().equals("alice")).count() < capacity) {
            story.serial("alice", capacity);
        }
        if (random.nextInt(8) == 0) {
            story.submit(USERS.get(1 + random.nextInt(3)), 1 + random.nextInt(Math.min(3, cpusPerHost)));
        }
        // Any job may end at any time: a borrower, a victim, or one that never started.
        for (Job job : jobs) {
            if (random.nextInt(job.user().equals("alice") ? 120 : 50) == 0) {
                story.cluster.queue().finish(job.id());
            }
        }
    }

    private void noHostIsOverfull(long seed) {
        Map<String, Integer> running = story.jobs().stream()
                .filter(job -> job.state() == JobState.RUNNING)
                .collect(Collectors.toMap(job -> job.run().placements().get(0).node(), Job::cpus, Integer::sum));
        assertThat(running.values()).as("running CPUs with seed %d", seed).allMatch(cpus -> cpus <= cpusPerHost);
    }

    private void noCounterLoanSince(Instant calm, long seed) {
        Set<String> lenders = new HashSet<>();
        for (Decision loan : story.loans()) {
            if (loan.time().isAfter(calm)) {
                assertThat(lenders)
                        .as("a counter-loan with seed %d", seed)
                        .doesNotContain(loan.subject().user());
                loan.loan().victims().forEach(victim -> lenders.add(victim.user()));
            }
        }
    }

    /** Only running jobs end here, so a victim that is never resumed stays in the queue. */
    private void drain(long seed) {
        story.in(JobState.QUEUED).forEach(story.cluster.queue()::finish);
        for (int wave = 0; wave < 5; wave++) {
            story.in(JobState.RUNNING).forEach(story.cluster.queue()::finish);
            story.cluster.advance(ofMinutes(1));
        }
        assertThat(story.jobs()).as("jobs left suspended with seed %d", seed).isEmpty();
    }
}
