package io.corewarden.engine.policies.fairshare;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.api.ClusterView;
import io.corewarden.api.WaitingJob;
import io.corewarden.bus.decision.Subject;
import io.corewarden.engine.finding.LoanDesk;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.settings.SettingsFile;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The planner passes over hosts, and keeps what it has found out. Neither may change an answer. */
class PlannerTest {

    private static final Rules RULES = Rules.read(
            SettingsFile.parse("site.yaml", "{group-shares: {lab: 2}, also-suspend: multi-node, max-idle: 0}")
                    .root());

    private final Set<Hindrance> hindrancesSeen = EnumSet.noneOf(Hindrance.class);
    private int loans;

    @Test
    void everyAnswerOfARoundIsThatOfAPlainSearch() {
        for (int seed = 0; seed < 1_000; seed++) {
            ClusterView view = new RandomCluster(seed).view();
            new Round(view, RULES, new Reports(new Examiner(view, seed))).serve();
        }

        assertThat(hindrancesSeen).containsExactly(Hindrance.values());
        assertThat(loans).isGreaterThan(2_000);
    }

    /** Keeps a ledger of its own. */
    private final class Examiner implements LoanDesk {
        private final ClusterView view;
        private final int seed;
        private final Ledger ledger;
        private final Pool pool;
        private final Map<String, WaitingJob> waiting = new HashMap<>();

        Examiner(ClusterView view, int seed) {
            this.view = view;
            this.seed = seed;
            this.ledger = new Ledger(view, RULES);
            this.pool = ledger.pools().iterator().next();
            view.backlogs().stream()
                    .flatMap(backlog -> backlog.jobs().stream())
                    .filter(job -> pool.hosts.stream()
                            .anyMatch(host ->
                                    host.couldRun(job.cpus(), job.needs().orElseThrow())))
                    .forEach(job -> waiting.put(job.id(), job));
            waiting.values().forEach(pool::accountOf);
        }

        private Planner.Answer search(WaitingJob job) {
            return new PlainSearch(view, RULES, ledger, job, pool.accountOf(job)).answer();
        }

        @Override
        public boolean lend(Terms terms) {
            WaitingJob job = waiting.get(terms.report().subject().job());
            Planner.Answer answer = search(job);
            assertThat(answer).as("seed %d", seed).isInstanceOf(Plan.class);
            Plan plan = (Plan) answer;
            assertThat(terms)
                    .as("seed %d", seed)
                    .returns(plan.host().node.name(), Terms::node)
                    .returns(plan.memoryBytes(), Terms::memoryBytes);
            assertThat(terms.victims().stream().map(Subject::job).toList())
                    .as("seed %d", seed)
                    .isEqualTo(plan.victims().stream()
                            .map(victim -> victim.run().id())
                            .toList());
            // A rail refuses some.
            boolean passes = ++loans % 7 != 0;
            if (passes) {
                ledger.book(job, plan);
            }
            return passes;
        }

        @Override
        public void noLoan(Subject subject, String code, Supplier<String> reason) {
            WaitingJob job = waiting.get(subject.job());
            if (job == null || !pool.accountOf(job).mayBorrow(job.cpus())) {
                assertThat(code).as("seed %d", seed).isEqualTo(job == null ? "no-host" : "over-share");
                return;
            }
            assertThat(search(job)).as("seed %d", seed).isInstanceOfSatisfying(Miss.class, miss -> {
                assertThat(reason.get()).as("seed %d", seed).isEqualTo(miss.explanation());
                hindrancesSeen.add(miss.hindrance());
            });
        }

        @Override
        public void remind(String loan, Report report) {
            throw new AssertionError("a round only lends");
        }

        @Override
        public void recall(String loan, Report report) {
            remind(loan, report);
        }

        @Override
        public void stopAgain(String loan, Report report) {
            remind(loan, report);
        }
    }
}
