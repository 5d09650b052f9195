package io.corewarden.executor.pbs;

import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks PBS what is there. It remembers only which vnodes make up a host, so that one host can be asked about. */
final class Cluster {
    /** What a qstat says that does not take {@code -w} with {@code -f}. */
    private static final Pattern NO_WIDE =
            Pattern.compile("(?i)exit code 2: .*(usage|conflicting options|invalid option)");

    private final Client client;
    private volatile Hosts layout = new Hosts(List.of());
    private volatile boolean wide = true;

    Cluster(Client client) {
        this.client = client;
    }

    Qstat allJobs() throws SchedulerException {
        return qstat(List.of("-t"));
    }

    /** Those that have not finished, by id. One that cannot be read is an exception, not a job that has gone. */
    Map<String, PbsJob> jobs(Collection<String> ids) throws SchedulerException {
        Map<String, PbsJob> jobs = new HashMap<>();
        if (ids.isEmpty()) {
            return jobs;
        }
        for (String id : ids) {
            requireJob(id);
        }
        // A subjob that waits shows why only in its array.
        Qstat listing = qstat(ids.stream()
                .distinct()
                .flatMap(id -> Stream.of(Names.arrayOf(id), id).distinct())
                .toList());
        listing.jobs().stream()
                .filter(job -> ids.contains(job.id()) && !job.isOver())
                .forEach(job -> jobs.put(job.id(), job));
        for (String id : ids) {
            Optional<String> problem = listing.whyUnreadable(id);
            if (problem.isPresent()) {
                throw new SchedulerException(problem.get());
            }
        }
        return jobs;
    }

    Optional<PbsJob> job(String id) throws SchedulerException {
        return Optional.ofNullable(jobs(List.of(id)).get(id));
    }

    Hosts allHosts(Consumer<String> problems) throws SchedulerException {
        Hosts hosts = new Hosts(client.list(
                List.of("pbsnodes", "-av"),
                complaint -> complaint.contains("Server has no node list"),
                lines -> Hosts.read(lines, problems)));
        layout = hosts;
        return hosts;
    }

    Hosts allHosts() throws SchedulerException {
        return allHosts(problem -> {});
    }

    /** Asks afresh. */
    Optional<Host> host(String name) throws SchedulerException {
        Host known = layout.named(name).orElse(null);
        if (known == null) {
            return allHosts().named(name);
        }
        List<String> argv = new ArrayList<>(List.of("pbsnodes", "-v"));
        known.vnodes().forEach(vnode -> argv.add(vnode.name()));
        List<Vnode> vnodes = client.list(
                argv, complaint -> complaint.contains("Unknown node"), lines -> Hosts.read(lines, any -> {}));
        return vnodes.size() == known.vnodes().size()
                ? Optional.of(new Host(known.name(), vnodes))
                : allHosts().named(name);
    }

    /** Hosts that include all of the job's. Their states may be stale. */
    Hosts layoutFor(PbsJob job) throws SchedulerException {
        Hosts known = layout;
        return job.seats().stream()
                        .allMatch(seat -> known.withVnode(seat.vnode()).isPresent())
                ? known
                : allHosts();
    }

    List<String> hostNamesOf(PbsJob job) throws SchedulerException {
        Hosts hosts = layoutFor(job);
        return job.seats().stream()
                .flatMap(seat -> hosts.withVnode(seat.vnode()).stream())
                .map(Host::name)
                .distinct()
                .toList();
    }

    Stanza server() throws SchedulerException {
        return stanzas("-Bf", "Server: ").values().stream()
                .findFirst()
                .orElseThrow(() -> new SchedulerException("qstat -Bf shows no server. Is this qstat PBS's?"));
    }

    Rules rules() throws SchedulerException {
        return new Rules(server(), stanzas("-Qf", "Queue: "));
    }

    /** Anything else could name many jobs, or be taken for an option. */
    static String requireJob(String id) throws RefusedException {
        if (!Names.isJob(id) || Names.isArray(id)) {
            throw new RefusedException("'" + id + "' is not the id of one PBS job or subjob.");
        }
        return id;
    }

    private Map<String, Stanza> stanzas(String option, String title) throws SchedulerException {
        return qstat(option, List.of(), lines -> {
            Map<String, Stanza> stanzas = new LinkedHashMap<>();
            Stanzas.read(lines, title, stanza -> stanzas.put(stanza.name(), stanza));
            return stanzas;
        });
    }

    private Qstat qstat(List<String> more) throws SchedulerException {
        return qstat("-f", more, Qstat::read);
    }

    private <T> T qstat(String option, List<String> more, Client.Parser<T> parser) throws SchedulerException {
        boolean triesWide = wide;
        List<String> argv = new ArrayList<>(triesWide ? List.of("qstat", option, "-w") : List.of("qstat", option));
        argv.addAll(more);
        try {
            return client.list(argv, Client::isAboutAJobThatHasGone, parser);
        } catch (SchedulerException e) {
            if (!triesWide || !NO_WIDE.matcher(e.getMessage()).find()) {
                throw e;
            }
            wide = false;
            return qstat(option, more, parser);
        }
    }
}
