package io.corewarden.console.pages.view;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Load;
import io.quarkus.qute.TemplateExtension;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Properties that templates find on the model's records, beside the records' own. */
@TemplateExtension
public final class Derived {

    private Derived() {}

    /** Demand for each CPU granted. */
    public static @Nullable Double excess(Load load) {
        return load.granted() > 0 ? load.demand() / load.granted() : null;
    }

    /** Without its node, for where that is shown beside it. */
    public static Subject anywhere(Subject subject) {
        return new Subject(subject.job(), subject.run(), subject.user(), null);
    }

    public static List<Outcome> outcomes(DecisionSummary decision) {
        return Stream.of(decision.outcome(), decision.alert(), decision.end())
                .filter(Objects::nonNull)
                .toList();
    }

    /** What a notice said would follow; null if nothing. */
    public static @Nullable String promise(DecisionSummary decision) {
        Decision.Next next = decision.next();
        return next == null
                ? null
                : "%s, no sooner than %s after the notice"
                        .formatted(next.action().label(), Say.duration(Duration.ofSeconds(next.afterSeconds())));
    }
}
