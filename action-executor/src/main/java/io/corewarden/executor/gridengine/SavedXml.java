package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.saved.ListingReader;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads what qstat and qhost wrote to files. */
public final class SavedXml implements ListingReader {

    static final String QSTAT = "qstat -u '*' -xml -f -r";
    static final String QHOST = "qhost -xml -q -F slots";

    /** Found without a parser, since the answers that are no listings are not all well formed. */
    private static final Pattern ROOT =
            Pattern.compile("\\s*+(?:<\\?xml[^>]*+>\\s*+)?<(!DOCTYPE|\\w{1,64}+(?=[\\s/>]))?");

    @Override
    public String wanted() {
        return QSTAT + " and " + QHOST;
    }

    /** Of a job listed twice the later counts, and qhost knows a host best. */
    @Override
    public Listing read(List<SavedFile> files) throws UnreadableListingException {
        Cell cell = new Cell();
        for (SavedFile file : files) {
            Matcher root = ROOT.matcher(file.text());
            if (!root.lookingAt()) {
                throw file.refused("is not XML");
            }
            String kind = Objects.requireNonNullElse(root.group(1), "");
            try {
                switch (kind) {
                    case "job_info" -> cell.add(Qstat.parse(file.text()));
                    case "qhost" -> ExecHost.parse(file.text()).forEach(cell::add);
                    default -> throw file.refused(whatElse(kind));
                }
            } catch (SchedulerException e) {
                throw file.refused("cannot be read: " + e.getMessage().replaceFirst("\\.$", ""));
            }
        }
        return new Listing(List.copyOf(cell.jobs.values()), List.copyOf(cell.nodes.values()), cell.problems);
    }

    private static String whatElse(String root) {
        return switch (root) {
            case "" -> "is cut short or garbled";
            case "!DOCTYPE" -> "has a document type, which no listing has and which is never followed";
            case "detailed_job_info", "unknown_jobs" -> "is an answer of qstat -j, which tells no job's state or slots";
            case "comunication_error" -> "is the answer of a command that did not reach the qmaster";
            default -> "is XML of <" + root + ">, which is no list of jobs or hosts";
        };
    }

    private static final class Cell {
        private final Map<String, Job> jobs = new LinkedHashMap<>();
        private final Map<String, Node> nodes = new LinkedHashMap<>();
        private final List<String> problems = new ArrayList<>();

        private void add(Qstat listing) {
            problems.addAll(listing.problems());
            ListedJob.of(listing).forEach(job -> jobs.put(job.id().text(), job.toJob(Optional.empty())));
            listing.queues().stream()
                    .collect(Collectors.groupingBy(
                            slots -> slots.instance().host(), LinkedHashMap::new, Collectors.toList()))
                    .forEach((host, queues) -> nodes.putIfAbsent(
                            host, new ExecHost(host, 0, queues, Optional.empty(), "").toNode(List.of())));
        }

        /** Without {@code -q} there are no slots, and the processors are the best guess. */
        private void add(ExecHost host) {
            if (host.queues().isEmpty()) {
                nodes.putIfAbsent(
                        host.name(), new Node(host.name(), host.processors(), host.processors() > 0, List.of()));
            } else {
                nodes.put(host.name(), host.toNode(List.of()));
            }
        }
    }
}
