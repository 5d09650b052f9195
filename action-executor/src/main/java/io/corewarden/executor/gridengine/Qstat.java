package io.corewarden.executor.gridengine;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.executor.scheduler.Shelf;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One answer of {@code qstat -xml}.
 *
 * @param timed the queue instances that limit their jobs' wall-clock time
 * @param unreadable the numbers of the jobs that {@code problems} is about
 */
record Qstat(List<Row> rows, List<Slots> queues, Set<Instance> timed, List<String> problems, Set<String> unreadable) {

    private static final String SUMMARY = "cluster_queue_summary";

    /** All unfinished jobs. The options overrule any that the site's {@code sge_qstat} file sets. */
    static Qstat ask(Client client) throws SchedulerException {
        return client.read(Qstat::read, "qstat", "-xml", "-u", "*", "-s", "a", "-f", "-r", "-F", "h_rt,s_rt");
    }

    /** One job's tasks that have a hold of one kind: {@code ho} for an operator's. */
    static boolean isHeld(Client client, String kind, Row row, JobId id) throws SchedulerException {
        return client.read(Qstat::read, "qstat", "-xml", "-u", row.owner(), "-s", kind)
                .find(id)
                .isPresent();
    }

    static Qstat parse(String xml) throws SchedulerException {
        return XmlReader.parse(xml, Qstat::read);
    }

    private static Qstat read(XmlReader xml) throws IOException, SchedulerException {
        if (!xml.root().equals("job_info")) {
            throw new SchedulerException("qstat answered with <" + xml.root() + ">, which is no list of jobs");
        }
        Qstat listing =
                new Qstat(new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new ArrayList<>(), new HashSet<>());
        Shelf shelf = new Shelf();
        try {
            xml.forEach(Set.of("Queue-List", "job_list", SUMMARY), element -> {
                listing.add(element, shelf);
                shelf.requireRoom();
                Listing.requireFew(
                        Math.max(listing.rows.size() + listing.unreadable.size(), listing.queues.size()), "rows");
            });
        } catch (IllegalArgumentException e) {
            throw new SchedulerException("A queue in qstat's listing cannot be read: " + e.getMessage(), e);
        }
        return listing;
    }

    /** Empty only if the job is not listed: one that cannot be read must not pass for one that has ended. */
    Optional<Row> find(JobId id) throws SchedulerException {
        if (unreadable.contains(id.number())) {
            throw new SchedulerException("Job " + id.text() + " is listed, but cannot be read.");
        }
        return rows.stream().filter(row -> row.lists(id)).findFirst();
    }

    List<Row> on(String host) {
        return rows.stream().filter(row -> row.isOn(host)).toList();
    }

    private void add(Xml element, Shelf shelf) {
        if (element.name().equals("job_list")) {
            addJob(element, null, shelf);
            return;
        }
        if (element.name().equals(SUMMARY)) {
            throw new IllegalArgumentException("it is a summary of qstat -g c, which lists no jobs");
        }
        Instance instance = Instance.parse(element.text("name"));
        queues.add(new Slots(
                instance,
                Integer.parseInt(element.text("slots_used")),
                Integer.parseInt(element.text("slots_total")),
                element.text("state")));
        element.named("resource").forEach((name, value) -> {
            if (Resources.WALL_CLOCKS.contains(name) && !value.equalsIgnoreCase("infinity")) {
                timed.add(instance);
            }
        });
        element.all("job_list").forEach(job -> addJob(job, instance, shelf));
    }

    private void addJob(Xml job, @Nullable Instance under, Shelf shelf) {
        try {
            rows.add(Row.of(job, under, shelf));
        } catch (IllegalArgumentException e) {
            String number = Text.printable(job.text("JB_job_number"), 20);
            if (unreadable.add(number)) {
                problems.add("Job " + number + " cannot be read: " + e.getMessage());
            }
        }
    }
}
