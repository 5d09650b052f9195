package io.corewarden.engine.proposal;

import io.corewarden.bus.decision.Subject;
import io.corewarden.engine.finding.Report;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest proposal of one policy about one subject. Until it expires, silence does not count as good behaviour.
 *
 * @param since from when its repetition would count time in breach; null if the rails did not let it count
 */
public record Claim(
        String policy,
        Subject subject,
        String code,
        Instant expires,
        @Nullable Instant since) {

    static String key(String policy, Subject subject) {
        return policy + "/" + Report.key(subject);
    }

    String key() {
        return key(policy, subject);
    }

    Claim interrupted() {
        return new Claim(policy, subject, code, expires, null);
    }

    Report asReport() {
        return new Report(subject, null, code, "", null, Map.of(), false, false);
    }
}
