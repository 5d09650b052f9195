package io.corewarden.simulator;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.JobState;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A simulated cluster under fair share, with the verbs that stories about loans need. */
final class LoanStory {

    /** The default wait, and the 15 s that a loan may take on top. */
    static final Duration PROMISED = ofSeconds(45);

    final SimulatedCluster cluster;

    /** Takes further keys of {@code policies.fair-share}, in YAML's flow style. */
    LoanStory(int hosts, int cpus, String keys) {
        cluster = new SimulatedCluster(yaml(keys));
        for (int host = 1; host <= hosts; host++) {
            cluster.withNode("n" + host, cpus, 1);
        }
    }

    static String yaml(String keys) {
        return "policies: {overuse: {mode: off}, fair-share: {" + (keys.contains("mode:") ? "" : "mode: enforce, ")
                + keys + "}}\n";
    }

    String submit(String user, int cpus) {
        return cluster.submit(user, cpus, Workload.ranks(cpus));
    }

    List<String> serial(String user, int jobs) {
        return IntStream.range(0, jobs).mapToObj(job -> submit(user, 1)).toList();
    }

    /** Lets what was submitted start, and run past {@code min-run}. */
    void settle() {
        cluster.advance(ofMinutes(6));
    }

    /** Submits a job and gives it as long as a loan may take. */
    String ask(String user, int cpus) {
        String job = submit(user, cpus);
        cluster.advance(PROMISED);
        return job;
    }

    Job job(String id) {
        return jobs().stream().filter(job -> job.id().equals(id)).findFirst().orElseThrow();
    }

    List<Job> jobs() {
        return cluster.queue().listing().jobs();
    }

    JobState state(String id) {
        return job(id).state();
    }

    List<String> in(JobState state) {
        return jobs().stream().filter(job -> job.state() == state).map(Job::id).toList();
    }

    List<String> suspended() {
        return in(JobState.SUSPENDED);
    }

    List<Decision> decided(Action action) {
        return cluster.decisions().stream()
                .filter(decision -> decision.action() == action)
                .toList();
    }

    List<Decision> loans() {
        return decided(Action.LEND);
    }

    /** The last thing recorded against a job: the policy's code or else the rail, and the reason. */
    String whyNot(String job) {
        return cluster.refusals().stream()
                .filter(refusal -> job.equals(refusal.subject().job()))
                .map(refusal -> Objects.requireNonNullElse(
                                refusal.code(), refusal.rail().label()) + ": " + refusal.reason())
                .reduce((earlier, later) -> later)
                .orElse("nothing");
    }

    void exempt(Exemption.Scope scope, String name) {
        cluster.services()
                .publish(new Exemption(scope, name, null, cluster.now().plus(Duration.ofDays(1)), "root", "")
                        .toMessage());
    }

    void restartEngine() {
        cluster.services().stopEngine();
        cluster.services().startEngine();
    }

    static List<String> victims(Decision loan) {
        return Objects.requireNonNull(loan.loan()).victims().stream()
                .map(Subject::job)
                .toList();
    }
}
