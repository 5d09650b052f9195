package io.corewarden.executor.gridengine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.state.Node;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what qstat and qhost wrote to files, to show what would be understood of a cell without being on it. */
public final class SavedXml {

    private static final String CURE = "Save the output of qstat -u '*' -xml -f -r, or of qhost -xml -q -F slots";

    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final List<String> problems = new ArrayList<>();

    private SavedXml() {}

    /**
     * Any number of files of either kind. Of a job listed twice the later counts, and qhost knows a host best.
     *
     * @throws SchedulerException with the file, the cause and the cure
     */
    public static Listing read(List<Path> files) throws SchedulerException {
        SavedXml saved = new SavedXml();
        for (Path file : files) {
            try {
                saved.add(text(file));
            } catch (SchedulerException e) {
                throw new SchedulerException(file + ": " + e.getMessage() + ". " + CURE, e);
            }
        }
        return new Listing(List.copyOf(saved.jobs.values()), List.copyOf(saved.nodes.values()), saved.problems);
    }

    private void add(String xml) throws SchedulerException {
        if (Xml.read(xml, Set.of(), any -> {}).equals("qhost")) {
            ExecHost.parse(xml).forEach(this::add);
            return;
        }
        Qstat listing = Qstat.parse(xml);
        problems.addAll(listing.problems());
        ListedJob.of(listing).forEach(job -> jobs.put(job.id().text(), job.toJob(Optional.empty())));
        listing.queues().stream()
                .collect(Collectors.groupingBy(
                        slots -> slots.instance().host(), LinkedHashMap::new, Collectors.toList()))
                .forEach((host, queues) ->
                        nodes.putIfAbsent(host, new ExecHost(host, 0, queues, Optional.empty(), "").toNode(List.of())));
    }

    /** Without {@code -q} there are no slots, and the processors are the best guess. */
    private void add(ExecHost host) {
        if (host.queues().isEmpty()) {
            nodes.putIfAbsent(host.name(), new Node(host.name(), host.processors(), host.processors() > 0, List.of()));
        } else {
            nodes.put(host.name(), host.toNode(List.of()));
        }
    }

    private static String text(Path file) throws SchedulerException {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(ChildProcesses.MAX_OUTPUT_BYTES + 1);
            if (bytes.length > ChildProcesses.MAX_OUTPUT_BYTES) {
                throw new SchedulerException("it is over the limit of " + ChildProcesses.MAX_OUTPUT_BYTES + " bytes");
            }
            return new String(bytes, UTF_8);
        } catch (NoSuchFileException e) {
            throw new SchedulerException("there is no such file", e);
        } catch (IOException e) {
            throw new SchedulerException("it cannot be read (" + e + ")", e);
        }
    }
}
