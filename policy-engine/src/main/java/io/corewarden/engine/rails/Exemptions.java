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
        return inForce.stream()
                .filter(exemption -> exemption.policy() == null || policy.equals(exemption.policy()))
                .filter(exemption -> exemption.covers(subject, job))
                .findFirst()
                .map(exemption -> "%s %s is exempt until %s, by %s%s"
                        .formatted(
                                exemption.scope().label(),
                                exemption.name(),
                                exemption.until(),
                                exemption.by(),
                                exemption.reason().isEmpty() ? "" : ": " + exemption.reason()));
    }
}
