package io.corewarden.console.model;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.control.Recall;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Text;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.Status;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.RefusedException.Kind;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.live.Present;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks an operator's order, and writes it together with the record of who gave it. */
record Orders(Asker asker, Present present, Link link, Clock clock) implements Steering {
    private static final int MAX_NAME = 255;

    /** It asks nothing of the model, so that it works whatever else does not. */
    @Override
    public Intervention pause(String reason) {
        Intervention record = record(Intervention.Kind.PAUSE, reason, null, null);
        return give(new Pause(record.by(), record.time(), record.reason()).toMessage(), record);
    }

    @Override
    public Intervention unpause(String reason) {
        Intervention record = record(Intervention.Kind.UNPAUSE, reason, null, null);
        if (look(moment -> present.controls().pause()).isEmpty()) {
            boolean configured =
                    look(Moment::pause).filter(Status.Paused::configured).isPresent();
            throw new RefusedException(
                    Kind.CONFLICT,
                    configured
                            ? "This pause is in the configuration. Remove 'paused' from its rails section."
                            : "Corewarden is not paused.");
        }
        return give(Message.tombstone(Topic.CONTROL, Pause.KEY), record);
    }

    @Override
    public Intervention exempt(
            Exemption.Scope scope, String name, @Nullable String policy, Instant until, String reason) {
        requireOperator();
        Instant now = clock.instant();
        if (!until.isAfter(now) || until.isAfter(now.plus(LONGEST_EXEMPTION))) {
            throw RefusedException.invalid(
                    "An exemption must end in the future, and within " + LONGEST_EXEMPTION.toDays() + " days.");
        }
        Exemption exemption = exemption(scope, name, policy, until.truncatedTo(ChronoUnit.MILLIS), reason);
        if (exemption.policy() != null) {
            requireKnown(exemption.policy());
        }
        return give(exemption.toMessage(), record(Intervention.Kind.EXEMPT, reason, exemption, null));
    }

    @Override
    public Intervention endExemption(Exemption.Scope scope, String name, @Nullable String policy, String reason) {
        requireOperator();
        Exemption ended = exemption(scope, name, policy, clock.instant(), reason);
        List<ExemptionSummary> found =
                look(moment -> moment.exemptions(other -> other.key().equals(ended.key())));
        if (found.isEmpty()) {
            throw new RefusedException(
                    Kind.NOT_FOUND,
                    "There is no exemption of %s %s from %s. Name it just as it is listed."
                            .formatted(
                                    scope.label(),
                                    ended.name(),
                                    ended.policy() == null ? "all policies" : ended.policy()));
        }
        if (found.stream().allMatch(ExemptionSummary::configured)) {
            throw new RefusedException(Kind.CONFLICT, "This exemption is in the configuration. Remove it there.");
        }
        return give(
                Message.tombstone(Topic.CONTROL, ended.key()),
                record(Intervention.Kind.END_EXEMPTION, reason, ended, null));
    }

    @Override
    public Intervention recall(String id, String reason) {
        requireOperator();
        LoanSummary loan = look(moment -> moment.loans(open -> open.terms().id().equals(id))).stream()
                .findFirst()
                .orElseThrow(() -> new RefusedException(
                        Kind.NOT_FOUND, "No loan " + Text.printable(id, 40) + " is open. It may have ended."));
        if (loan.phase() != OpenLoan.Phase.RUNNING && loan.phase() != OpenLoan.Phase.OPENING) {
            throw new RefusedException(
                    Kind.CONFLICT, "Loan " + id + " is " + loan.phase().label() + " already.");
        }
        Intervention record = record(Intervention.Kind.RECALL, reason, null, loan);
        return give(new Recall(id, record.by(), record.time(), record.reason()).toMessage(), record);
    }

    private Intervention give(Message order, Intervention record) {
        link.write(List.of(order, Json.message(Topic.INTERVENTIONS, record.id(), record)));
        return record;
    }

    private Intervention record(
            Intervention.Kind kind, String reason, @Nullable Exemption exemption, @Nullable LoanSummary loan) {
        requireOperator();
        return new Intervention(
                UUID.randomUUID().toString(),
                clock.instant().truncatedTo(ChronoUnit.MILLIS),
                by(),
                kind,
                checked(reason),
                exemption == null ? null : exemption.scope(),
                exemption == null ? null : exemption.name(),
                exemption == null ? null : exemption.policy(),
                exemption == null || kind != Intervention.Kind.EXEMPT ? null : exemption.until(),
                loan == null ? null : loan.id(),
                loan == null ? null : loan.borrower().job());
    }

    private Exemption exemption(
            Exemption.Scope scope, String given, @Nullable String policy, Instant until, String reason) {
        String name = scope == Exemption.Scope.NODE ? NodeNames.canonical(given) : given.strip();
        String only = policy == null || policy.isBlank() ? null : policy.strip();
        // A list or a pattern would be taken as one name, and so protect nothing.
        if (name.isEmpty() || !name.equals(Text.printable(name, MAX_NAME)) || name.matches(".*[,*].*")) {
            throw RefusedException.invalid("Give the name of one " + scope.label()
                    + ", with no comma or star, in up to " + MAX_NAME + " printable characters.");
        }
        if (only != null && !only.matches("[\\w.-]{1,64}")) {
            throw RefusedException.invalid("'" + Text.printable(only, 64) + "' is not the name of a policy.");
        }
        return new Exemption(scope, name, only, until, by(), checked(reason));
    }

    /** An exemption from a misspelt policy would protect nothing. */
    private void requireKnown(String policy) {
        Optional<List<String>> known = present.read(() -> present.engine().status())
                .map(status -> status.policies().stream()
                        .map(EngineStatus.PolicyStatus::name)
                        .toList());
        if (known.isPresent() && !known.get().contains(policy)) {
            throw RefusedException.invalid("No policy '" + policy + "' is running. Name one of "
                    + String.join(", ", known.get()) + ", or none for all of them.");
        }
    }

    private static String checked(String reason) {
        String line = reason.strip().replaceAll("\\s+", " ");
        if (line.codePointCount(0, line.length()) > MAX_REASON) {
            throw RefusedException.invalid("The reason is longer than " + MAX_REASON + " characters. Shorten it.");
        }
        return Text.printable(line, MAX_REASON);
    }

    private String by() {
        return Text.printable(asker.name(), MAX_NAME);
    }

    private void requireOperator() {
        if (!asker.maySteer()) {
            throw new RefusedException(Kind.FORBIDDEN, "Only an operator may do this. Ask an admin for that role.");
        }
    }

    private <T> T look(Function<Moment, T> question) {
        if (!link.knowsPresent()) {
            throw new RefusedException(Kind.UNAVAILABLE, "The console is still reading the bus. Try again shortly.");
        }
        return present.read(() -> question.apply(new Moment(present, clock.instant())));
    }
}
