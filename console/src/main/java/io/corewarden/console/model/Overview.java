package io.corewarden.console.model;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.state.Node;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.Status;
import io.corewarden.console.live.JobTotals;
import io.corewarden.console.live.Listing;
import io.corewarden.console.live.Present;
import io.corewarden.console.live.Reading;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Is all well? */
record Overview(Moment moment, Link link) {
    Status status(String cluster, Whose whose) {
        Present present = moment.present();
        Optional<EngineStatus> engine = present.engine().status();
        List<Status.PolicyMode> policies = engine.stream()
                .flatMap(status -> status.policies().stream())
                .map(policy -> new Status.PolicyMode(
                        policy.name(),
                        policy.mode(),
                        policy.ladder(),
                        policy.openFindings(),
                        policy.disabled() != null ? policy.disabled() : policy.standingDown()))
                .toList();
        boolean enforcing = policies.stream().anyMatch(policy -> policy.mode() == Mode.ENFORCE);
        Status.NodeCounts nodes = new Nodes(moment).counts();
        List<Status.Stage> stages = new Stages(present, link, nodes, moment.now()).all();
        return new Status(
                cluster,
                moment.now(),
                !link.knowsPresent() || !link.knowsPast(),
                stages.stream()
                        .map(Status.Stage::health)
                        .max(Comparator.naturalOrder())
                        .orElse(Health.OK),
                engine.isEmpty() ? null : enforcing ? Mode.ENFORCE : Mode.OBSERVE,
                policies,
                moment.pause().orElse(null),
                engine.map(EngineStatus::standingDown).orElse(null),
                stages,
                nodes,
                jobs(whose),
                cpus(),
                whose.user() == null
                        ? present.engine().findings().size()
                        : present.engine().findingsOfUser(whose.user()),
                moment.loans(loan ->
                                whose.includesAny(loan.borrower(), loan.terms().victims()))
                        .size(),
                moment.exemptions(any -> true).size());
    }

    private Status.JobCounts jobs(Whose whose) {
        Listing listing = moment.present().listing();
        JobTotals jobs = whose.user() == null
                ? listing.totals()
                : listing.jobsOf(whose.user()).totals();
        return new Status.JobCounts(jobs.running(), jobs.suspended(), jobs.waiting());
    }

    private Status.CpuTotals cpus() {
        Present present = moment.present();
        long capacity = 0;
        long granted = 0;
        for (String name : present.listing().nodeNames()) {
            capacity += present.listing()
                    .node(name)
                    .filter(Node::available)
                    .map(Node::cpus)
                    .orElse(0);
            granted += present.listing().bookedOn(name).cpus();
        }
        double used = 0;
        double demand = 0;
        double unattributed = 0;
        boolean measured = false;
        for (Reading reading : present.readings()) {
            if (reading.isFresh(moment.now())) {
                used += reading.used();
                demand += reading.demand();
                unattributed += reading.unattributed();
                measured = true;
            }
        }
        return measured
                ? new Status.CpuTotals(
                        capacity,
                        granted,
                        Figures.rounded(used),
                        Figures.rounded(demand),
                        Figures.rounded(unattributed))
                : new Status.CpuTotals(capacity, granted, null, null, null);
    }
}
