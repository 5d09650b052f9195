package io.corewarden.console.ask;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.console.answer.Result;
import org.jspecify.annotations.Nullable;

/** Which decisions. A null filter passes all. {@code job} and {@code user} also match a loan's victims. */
public record DecisionQuery(
        Period period,
        @Nullable String job,
        @Nullable String user,
        @Nullable String node,
        @Nullable String policy,
        @Nullable String code,
        @Nullable Action action,
        @Nullable Mode mode,
        @Nullable Result result) {
    public static final DecisionQuery ALL = about(null, null, null);

    public static DecisionQuery about(@Nullable String job, @Nullable String user, @Nullable String node) {
        return new DecisionQuery(Period.ALL, job, user, node, null, null, null, null, null);
    }
}
