package io.corewarden.engine.rails;

import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal;
import java.time.Instant;
import java.util.Optional;

/** The rails that every decision about a loan passes in one tick. What they stop is recorded. */
public record Gate(
        Instant now,
        Instant expires,
        Optional<String> pause,
        Exemptions exemptions,
        Budgets budgets,
        Refusals refusals) {

    /** Whether the decision may go out. If so, it has been charged to the budgets. */
    public boolean admits(Decision decision) {
        if (pause.isPresent()) {
            refuse(decision.policy(), decision.subject(), Refusal.Rail.PAUSED, pause.get());
            return false;
        }
        Optional<String> spent = budgets.charge(decision);
        spent.ifPresent(why -> refuse(decision.policy(), decision.subject(), Refusal.Rail.BUDGET, why));
        return spent.isEmpty();
    }

    /** Whether {@link #admits} could pass an action now. Nothing is charged. */
    public boolean isOpenTo(String policy, Mode mode, Subject subject) {
        Optional<String> why = pause.or(() -> budgets.spentThisMinute(mode, false));
        why.ifPresent(reason ->
                refuse(policy, subject, pause.isPresent() ? Refusal.Rail.PAUSED : Refusal.Rail.BUDGET, reason));
        return why.isEmpty();
    }

    public void refuse(String policy, Subject subject, Refusal.Rail rail, String why) {
        refusals.note(now, policy, subject, rail, why);
    }
}
