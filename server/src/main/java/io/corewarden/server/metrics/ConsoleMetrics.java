package io.corewarden.server.metrics;

import io.corewarden.console.answer.Status;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Desk;

/** The cluster in totals, as the console's first page has it. */
final class ConsoleMetrics {

    private ConsoleMetrics() {}

    static boolean read(Desk desk, Scrape scrape) {
        Status status = desk.questions(new Asker("metrics", Asker.Role.VIEWER)).status();
        if (status.loading() || status.cutOff()) {
            return false;
        }
        scrape.gauge("cluster_nodes", "Nodes that the scheduler lists.", "state")
                .is(status.nodes().reporting(), "reporting")
                .is(status.nodes().silent(), "silent")
                .is(status.nodes().unavailable(), "unavailable");
        scrape.gauge("cluster_jobs", "Jobs that the scheduler lists.", "state")
                .is(status.jobs().running(), "running")
                .is(status.jobs().suspended(), "suspended")
                .is(status.jobs().waiting(), "waiting");
        scrape.gauge("cluster_cpus", "CPUs, by how they are counted.", "measure")
                .is(status.cpus().capacity(), "capacity")
                .is(status.cpus().granted(), "granted")
                .is(status.cpus().used(), "used")
                .is(status.cpus().demand(), "demand")
                .is(status.cpus().unattributed(), "unattributed");
        scrape.gauge("cluster_exemptions", "Exemptions in force.").is(status.exemptions());
        return true;
    }
}
