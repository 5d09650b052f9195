package io.corewarden.console.model;

import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.state.Node;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.Status;
import io.corewarden.console.live.ListedJob;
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
                        policy.terms(),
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
        int running = 0;
        int suspended = 0;
        int waiting = 0;
        for (ListedJob listed : moment.present().listing().jobs()) {
            if (whose.includes(listed.job().user())) {
                switch (listed.job().state()) {
                    case RUNNING -> running++;
                    case SUSPENDED -> suspended++;
                    case QUEUED, HELD -> waiting++;
                    case OTHER -> {}
                }
            }
        }
        return new Status.JobCounts(running, suspended, waiting);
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
        List<Reading> fresh = present.measuredNodes().stream()
                .map(name -> present.reading(name).orElseThrow())
                .filter(reading -> reading.isFresh(moment.now()))
                .toList();
        if (fresh.isEmpty()) {
            return new Status.CpuTotals(capacity, granted, null, null, null);
        }
        return new Status.CpuTotals(
                capacity,
                granted,
                Figures.rounded(fresh.stream().mapToDouble(Reading::used).sum()),
                Figures.rounded(fresh.stream().mapToDouble(Reading::demand).sum()),
                Figures.rounded(
                        fresh.stream().mapToDouble(Reading::unattributed).sum()));
    }
}
