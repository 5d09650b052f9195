package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what qstat and pbsnodes wrote to files, to show what would be understood of a cluster without being on it. */
public final class SavedText {
    public static final String CURE = "Save the output of qstat -f -w -t, or of pbsnodes -av";

    private final Map<String, PbsJob> jobs = new LinkedHashMap<>();
    private final Map<String, Vnode> vnodes = new LinkedHashMap<>();
    private final List<String> problems = new ArrayList<>();

    /**
     * Reads one listing to its end, and leaves the stream open. Of a job or vnode that an earlier listing had, this
     * one counts.
     *
     * @throws SchedulerException with the name, the cause and the cure
     */
    public void add(String name, InputStream stream) throws SchedulerException {
        try {
            Lines lines = new Lines(stream);
            if (Kind.of(lines) == Kind.JOBS) {
                Qstat listing = Qstat.read(lines);
                listing.jobs().forEach(job -> jobs.put(job.id(), job));
                problems.addAll(listing.problems());
            } else {
                Hosts.read(lines, problems::add).forEach(vnode -> vnodes.put(vnode.name(), vnode));
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        } catch (SchedulerException e) {
            throw new SchedulerException(name + ": " + e.getMessage() + ". " + CURE, e);
        }
    }

    /** What the listings show together. Jobs that have finished are in the state {@code other}. */
    public Listing listing() {
        Hosts hosts = new Hosts(vnodes.values());
        List<Job> listed = jobs.values().stream()
                .map(job -> Jobs.of(job, job.state(), hosts, job.group(), null))
                .toList();
        List<Node> nodes =
                hosts.all().stream().map(host -> host.toNode(List.of())).toList();
        return new Listing(listed, nodes, problems);
    }

    private static SchedulerException unreadable(String name, IOException cause) {
        return new SchedulerException(name + ": it cannot be read (" + cause + "). " + CURE, cause);
    }
}
