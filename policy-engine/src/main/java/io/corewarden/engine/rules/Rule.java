package io.corewarden.engine.rules;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.Policy;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

/** Reports each subject of which its condition is known to be true. Its name is also its findings' code. */
record Rule<S>(
        String name,
        Subjects<S> subjects,
        Expression<S> condition,
        Template<S> message,
        Optional<Template<S>> advice,
        ZoneId zone)
        implements Policy {

    /** A failure costs a hundred evaluations, and so many in one tick are the rule's fault rather than the jobs'. */
    static final int MAX_FAILURES = 100;

    private static final int MAX_LISTED = 20;

    @Override
    public void evaluate(ClusterView view, Findings findings) {
        ZonedDateTime now = view.asOf().atZone(zone);
        boolean measuring = condition.measures();
        int failures = 0;
        for (S subject : subjects.in(view, measuring)) {
            try {
                Object verdict = measuring && !subjects.isMeasured(subject) ? null : condition.valueFor(subject, now);
                if (verdict == null) {
                    subjects.about(subject, measuring, findings, name).unknown();
                } else if (verdict.equals(true)) {
                    report(subject, now, subjects.about(subject, measuring, findings, name));
                }
            } catch (Expression.Failure e) {
                if (++failures > MAX_FAILURES) {
                    throw new IllegalStateException(
                            "its condition fails for over " + MAX_FAILURES + " " + subjects.word() + "s: "
                                    + e.getMessage(),
                            e);
                }
                subjects.about(subject, measuring, findings, name)
                        .because("The condition failed: %s.", String.valueOf(e.getMessage()))
                        .decline();
            }
        }
    }

    private void report(S subject, ZonedDateTime now, Finding finding) {
        boolean measured = subjects.isMeasured(subject);
        finding.because("%s", message.filledIn(subject, measured, now));
        advice.ifPresent(template -> finding.advice("%s", template.filledIn(subject, measured, now)));
        for (Fact<S> fact : condition.facts()) {
            Object value = fact.reader().read(subject, now);
            if (value != null) {
                finding.evidence(
                        fact.name(),
                        value instanceof List<?> list ? list.subList(0, Math.min(list.size(), MAX_LISTED)) : value);
            }
        }
        finding.report();
    }
}
