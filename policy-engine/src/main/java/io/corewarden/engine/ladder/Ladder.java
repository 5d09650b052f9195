package io.corewarden.engine.ladder;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.Durations;
import io.corewarden.engine.settings.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** When each of a policy's steps falls due. */
record Ladder(List<Step> steps) {

    /** A user, or a group of nodes, can only be told. */
    static Ladder of(List<Step> steps, Subject subject) {
        boolean touchable = subject.nodeGroup() == null && (subject.job() != null || subject.node() != null);
        return new Ladder(
                touchable
                        ? steps
                        : steps.stream().filter(step -> !step.touches()).toList());
    }

    /** The step to take now. One limited to harm is passed over once a later one falls due. */
    OptionalInt due(Episode episode, boolean harming, Instant now) {
        if (episode.progress().isWaiting(now)) {
            return OptionalInt.empty();
        }
        for (int index = episode.progress().step(); index < steps.size(); index++) {
            Step step = steps.get(index);
            if (harming || !step.onlyIfHarming()) {
                return isDue(step, episode.clock(), now) ? OptionalInt.of(index) : OptionalInt.empty();
            }
        }
        return OptionalInt.empty();
    }

    /** After a notice, steps count from its delivery, so a late notice delays them by as much. */
    private boolean isDue(Step step, BreachClock clock, Instant now) {
        BreachClock.Warning warning = clock.warning();
        if (warning == null) {
            return !step.touches() && clock.inBreach().compareTo(step.after()) >= 0;
        }
        Duration promised = step.after().minus(steps.get(warning.step()).after());
        return warning.inBreachSince().compareTo(promised) >= 0
                && !now.isBefore(warning.delivered().plus(promised));
    }

    /** The steps after the promised one, so that no notice of a mild step hides a graver one. */
    Optional<String> sequel(int index) {
        Duration noticeAfter = steps.get(index).after();
        List<String> later = steps.stream()
                .skip(index)
                .filter(Step::touches)
                .skip(1)
                .map(step -> step.action().label() + " in "
                        + Durations.format(step.after().minus(noticeAfter)))
                .toList();
        return later.isEmpty()
                ? Optional.empty()
                : Optional.of("Further steps may follow: " + String.join(", ", later) + ".");
    }

    /** What the notice at {@code index} announces: the soonest that anything could be done. */
    Decision.@Nullable Next promise(int index) {
        Step notice = steps.get(index);
        return steps.stream()
                .skip(index)
                .filter(Step::touches)
                .findFirst()
                .map(next -> new Decision.Next(
                        next.action(), next.after().minus(notice.after()).toSeconds()))
                .orElse(null);
    }
}
