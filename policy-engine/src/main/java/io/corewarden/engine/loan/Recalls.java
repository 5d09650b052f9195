package io.corewarden.engine.loan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.control.Recall;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.Refusal.Rail;
import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.text.Text;
import io.corewarden.engine.rails.Gate;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.view.SchedulerState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries out operators' recalls, each once. The pause and the budgets guard against the engine's own judgement, so a
 * person's order passes them. An exemption is a person's order too, and stands.
 */
public final class Recalls {

    /**
     * The last order about a loan that has been dealt with.
     *
     * @param decision null if it was refused
     */
    public record Done(Instant ordered, @Nullable String decision, Instant expires) {}

    private final Table<Done> done = new Table<>("recall", Done.class);
    private final SchedulerState scheduler;
    private final Function<String, Optional<Outcome>> outcomes;

    public Recalls(SchedulerState scheduler, Function<String, Optional<Outcome>> outcomes) {
        this.scheduler = scheduler;
        this.outcomes = outcomes;
    }

    public Table<?> table() {
        return done;
    }

    public List<Decision> decide(List<Recall> orders, Gate gate) {
        // Twice as long as an order lasts, so that a clock set back does not revive one.
        done.removeIf(row -> row.ordered().plus(Recall.LASTS.multipliedBy(2)).isBefore(gate.now()));
        List<Decision> decisions = new ArrayList<>();
        for (Recall order : orders) {
            boolean due = done.get(order.loan())
                    .map(last -> order.time().isAfter(last.ordered()) && !isPending(last, gate.now()))
                    .orElse(true);
            if (due) {
                decisions.addAll(decide(order, gate));
            }
        }
        return decisions;
    }

    private boolean isPending(Done last, Instant now) {
        return last.decision() != null
                && outcomes.apply(last.decision())
                        .map(outcome -> !scheduler.polledAfter(outcome.time()))
                        .orElse(now.isBefore(last.expires()));
    }

    private List<Decision> decide(Recall order, Gate gate) {
        OpenLoan loan = scheduler.loan(order.loan()).orElse(null);
        if (loan == null) {
            gate.refuse(Recall.POLICY, Subject.NONE, Rail.DECLINED, asked(order) + ", which is not open");
            return List.of();
        }
        if (loan.phase() == OpenLoan.Phase.OPENING) {
            return List.of();
        }
        Subject borrower = loan.borrower();
        Job job = Optional.ofNullable(borrower.job()).flatMap(scheduler::job).orElse(null);
        Optional<String> exemption = gate.exemptions().covering(Recall.POLICY, borrower, job);
        if (loan.phase() != OpenLoan.Phase.RUNNING || exemption.isPresent()) {
            gate.refuse(
                    Recall.POLICY,
                    borrower,
                    exemption.isPresent() ? Rail.EXEMPT : Rail.DECLINED,
                    asked(order) + ", but "
                            + exemption.orElse("it is " + loan.phase().label() + " already"));
            done.put(order.loan(), new Done(order.time(), null, gate.now()));
            return List.of();
        }
        Decision recall = decision(Action.RECALL, order, loan, gate);
        done.put(order.loan(), new Done(order.time(), recall.id(), gate.expires()));
        // The notice goes first, because Slurm cannot write to a suspended job.
        return List.of(decision(Action.NOTIFY, order, loan, gate), recall);
    }

    private static String asked(Recall order) {
        return Text.printable(order.by(), 100) + " recalled loan " + Text.printable(order.loan(), 32);
    }

    private static Decision decision(Action action, Recall order, OpenLoan loan, Gate gate) {
        String seed = String.join("\n", order.key(), order.time().toString(), action.label());
        String why = order.reason().isBlank()
                ? ""
                : " (" + Text.printable(order.reason().strip(), 500) + ")";
        return new Decision(
                UUID.nameUUIDFromBytes(seed.getBytes(UTF_8)).toString(),
                gate.now(),
                gate.expires(),
                Recall.POLICY,
                action,
                Mode.ENFORCE,
                loan.borrower(),
                "recalled",
                asked(order) + why + ". Job " + loan.borrower().job()
                        + " is suspended, so that the jobs whose CPUs it borrowed can go on.",
                Map.of("by", Text.printable(order.by(), 100)),
                null,
                null,
                null,
                loan.terms());
    }
}
