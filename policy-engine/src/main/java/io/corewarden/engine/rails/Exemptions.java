package io.corewarden.engine.rails;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The exemptions in force. */
public record Exemptions(List<Exemption> inForce) {

    /** Says why the subject is left alone, if it is. {@code job} is the subject's, where it has one. */
    public Optional<String> covering(String policy, Subject subject, @Nullable Job job) {
        for (Exemption exemption : inForce) {
            if ((exemption.policy() == null || policy.equals(exemption.policy())) && exemption.covers(subject, job)) {
                return Optional.of("%s %s is exempt until %s, by %s%s"
                        .formatted(
                                exemption.scope().label(),
                                exemption.name(),
                                exemption.until(),
                                exemption.by(),
                                exemption.reason().isEmpty() ? "" : ": " + exemption.reason()));
            }
        }
        return Optional.empty();
    }
}
