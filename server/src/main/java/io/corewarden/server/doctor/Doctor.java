package io.corewarden.server.doctor;

import io.corewarden.bus.BusAddress;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Checkup;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Topics;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs every check that can be run. One that fails stops only those that depend on it. */
public final class Doctor {

    /**
     * The way to a site's scheduler.
     *
     * @param commands what runs the scheduler's commands, here or through a prefix
     * @param searchPath where a command without a directory is found
     */
    public record Adapter(
            SchedulerKind kind, Scheduler scheduler, Checkup checkup, Commands commands, String searchPath) {}

    private final Site site;
    private final Clock clock;
    private final Consumer<Check> report;

    /** Each check goes to {@code report} as soon as it is made, since a silent scheduler or broker takes a while. */
    public Doctor(Site site, Clock clock, Consumer<Check> report) {
        this.site = site;
        this.clock = clock;
        this.report = report;
    }

    public void examine(Optional<Adapter> adapter, boolean sendTestNotice) {
        // First, so that a mistake in a policy is refused like any other in the file.
        boolean lends = lends();
        Optional<Listing> listing = Optional.empty();
        if (adapter.isPresent()) {
            listing = new SchedulerChecks(adapter.get(), lends, report).run();
        } else {
            report.accept(Check.problem(
                    SchedulerChecks.COMMANDS,
                    "The commands of no scheduler, or of several, are on the PATH.",
                    "Add 'scheduler: slurm', pbs or gridengine to " + Site.FILE_NAME + "."));
        }
        examineBus(listing);
        NoticeChecks.of(site, adapter.map(Adapter::kind), sendTestNotice, clock).forEach(report);
    }

    private void examineBus(Optional<Listing> listing) {
        try {
            BusAddress bus = Bus.connect(site);
            if (!bus.authenticates()) {
                report.accept(openBus());
            }
            Topics.check(bus);
            report.accept(Check.ok("bus", "The bus at " + bus.servers() + " answers, and its topics are in order."));
            Traffic.read(bus, clock.instant()).checks(listing).forEach(report);
        } catch (BusException e) {
            report.accept(Check.failure(
                    "bus", String.valueOf(e.getMessage()), "Check the settings under 'bus', and the broker's log."));
            report.accept(Check.skipped("agents", "Agents and unattributed CPU can be seen only through the bus."));
        }
    }

    private Check openBus() {
        String detail = "The bus asks for no login, so anybody who reaches it could write decisions.";
        String cure = "Add SASL or a client certificate to bus.properties.";
        return site.executor().trustsUnauthenticatedBus()
                ? Check.note("bus-login", detail, cure)
                : Check.problem("bus-login", detail + " Nothing is enforced.", cure);
    }

    private boolean lends() {
        return site.engine().policies().stream()
                .anyMatch(policy -> policy.name().equals("fair-share"));
    }
}
