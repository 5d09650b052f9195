package io.corewarden.engine.rails;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.text.NodeNames;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The exemptions in force. */
public record Exemptions(List<Exemption> inForce) {

    /** What the schedulers put between an array's id and a task's, or a job's id and its server's name. */
    private static final String ID_SEPARATORS = "_+.[";

    /** Says why the subject is left alone, if it is. {@code job} is the subject's, where it has one. */
    public Optional<String> covering(String policy, Subject subject, @Nullable Job job) {
        return inForce.stream()
                .filter(exemption -> exemption.policy() == null || policy.equals(exemption.policy()))
                .filter(exemption -> covers(exemption, subject, job))
                .findFirst()
                .map(exemption -> "%s %s is exempt until %s, by %s%s"
                        .formatted(
                                exemption.scope().label(),
                                exemption.name(),
                                exemption.until(),
                                exemption.by(),
                                exemption.reason().isEmpty() ? "" : ": " + exemption.reason()));
    }

    private static boolean covers(Exemption exemption, Subject subject, @Nullable Job job) {
        String name = exemption.name();
        return switch (exemption.scope()) {
            case USER -> name.equals(subject.user()) || isNameless(subject, job);
            case GROUP -> job != null && (name.equals(job.group()) || isNameless(subject, job));
            case ACCOUNT -> job != null && name.equals(job.account());
            case QUEUE -> job != null && name.equals(job.queue());
            case NODE -> isNode(name, subject.node()) || (job != null && runsOn(name, job));
            case JOB -> subject.job() != null && isJobOrItsArray(name, subject.job());
        };
    }

    /** While the directory is down an owner is only a number, and could be anybody who is exempt. */
    private static boolean isNameless(Subject subject, @Nullable Job job) {
        return job != null && job.uid() != null && job.uid().toString().equals(subject.user());
    }

    /** Stopping a job stops it everywhere, so one exempt node protects all of it. */
    private static boolean runsOn(String node, Job job) {
        return job.run() != null && job.run().placements().stream().anyMatch(on -> isNode(node, on.node()));
    }

    private static boolean isNode(String name, @Nullable String node) {
        return node != null && NodeNames.canonical(name).equals(NodeNames.canonical(node));
    }

    private static boolean isJobOrItsArray(String name, String id) {
        return id.startsWith(name)
                && (id.length() == name.length() || ID_SEPARATORS.indexOf(id.charAt(name.length())) >= 0);
    }
}
