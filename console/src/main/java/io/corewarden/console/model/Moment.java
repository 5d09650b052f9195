package io.corewarden.console.model;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.state.OpenLoan;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.Status;
import io.corewarden.console.live.Present;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The present at one instant, with the small answers that the larger ones share. Use it only while reading. */
record Moment(Present present, Instant now) {
    /** Within an answer about one job or node. */
    static final int MAX_LISTED = 100;

    Optional<Status.Paused> pause() {
        Optional<Status.Paused> configured = present.engine()
                .status()
                .filter(EngineStatus::pausedByConfiguration)
                .map(status -> new Status.Paused("the configuration", null, "", true));
        return configured.or(() -> present.controls()
                .pause()
                .map(pause -> new Status.Paused(pause.by(), pause.since(), pause.reason(), false)));
    }

    List<ExemptionSummary> exemptions(Predicate<Exemption> wanted) {
        Stream<Exemption> configured = present.engine().status().stream()
                .flatMap(status -> status.configuredExemptions().stream())
                .filter(exemption -> exemption.until().isAfter(now));
        return Stream.concat(
                        configured.filter(wanted).map(exemption -> summary(exemption, true)),
                        present.controls().exemptions(now).stream()
                                .filter(wanted)
                                .map(exemption -> summary(exemption, false)))
                .toList();
    }

    List<FindingSummary> findings(Predicate<OpenFinding> wanted) {
        return present.engine().findings().stream()
                .filter(wanted)
                .sorted((one, other) -> rank(one).compareTo(rank(other)))
                .limit(MAX_LISTED)
                .map(this::summary)
                .toList();
    }

    List<LoanSummary> loans(Predicate<OpenLoan> wanted) {
        return present.listing().loans().stream()
                .filter(wanted)
                .map(loan -> new LoanSummary(
                        loan.terms().id(),
                        loan.terms().node(),
                        loan.phase(),
                        loan.opened(),
                        loan.borrower(),
                        loan.terms().victims(),
                        present.controls().isRecallAsked(loan.terms().id(), now)))
                .toList();
    }

    static Rank rank(OpenFinding finding) {
        return Rank.largestFirst(
                finding.began().getEpochSecond(),
                finding.policy() + " " + finding.subject().describe());
    }

    FindingSummary summary(OpenFinding finding) {
        return new FindingSummary(
                finding.policy(),
                finding.mode(),
                present.engine().subjectOf(finding),
                finding.code(),
                finding.reason(),
                finding.began(),
                finding.secondsInBreach(),
                finding.behaving(),
                finding.steps(),
                finding.stepsTaken());
    }

    private static ExemptionSummary summary(Exemption exemption, boolean configured) {
        return new ExemptionSummary(
                exemption.scope(),
                exemption.name(),
                exemption.policy(),
                exemption.until(),
                exemption.by(),
                exemption.reason(),
                configured);
    }
}
