package io.corewarden.executor.gridengine;

import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.executor.scheduler.Digits;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One host of {@code qhost -xml}.
 *
 * @param processors 0 if the host does not report
 * @param cap the host's own {@code complex_values slots}
 * @param note the text that holds its loans' notes
 * @param load what the host last reported
 */
record ExecHost(
        String name,
        int processors,
        List<Slots> queues,
        Optional<Integer> cap,
        String note,
        @Nullable HostLoad load) {

    /** A host that is known only by its queues. */
    ExecHost(String name, int processors, List<Slots> queues, Optional<Integer> cap, String note) {
        this(name, processors, queues, cap, note, null);
    }

    static List<ExecHost> ask(Client client) throws SchedulerException {
        return client.read(ExecHost::read, "qhost", "-xml", "-q", "-F", "slots," + Setup.NOTE);
    }

    /** Found in the whole listing, since the commands would take a pattern for a name. */
    static Optional<ExecHost> find(List<ExecHost> hosts, String name) {
        List<ExecHost> alike = hosts.stream()
                .filter(host -> NodeNames.canonical(host.name).equals(NodeNames.canonical(name)))
                .toList();
        return alike.stream()
                .filter(host -> alike.size() == 1 || host.name.equals(name))
                .findFirst();
    }

    static List<ExecHost> parse(String xml) throws SchedulerException {
        return XmlReader.parse(xml, ExecHost::read);
    }

    private static List<ExecHost> read(XmlReader xml) throws IOException, SchedulerException {
        if (!xml.root().equals("qhost")) {
            throw new SchedulerException("qhost answered with <" + xml.root() + ">, which is no list of hosts");
        }
        List<ExecHost> hosts = new ArrayList<>();
        try {
            xml.forEach(Set.of("host"), host -> {
                Listing.requireFew(hosts.size() + 1, "hosts");
                hosts.add(of(host));
            });
        } catch (IllegalArgumentException e) {
            throw new SchedulerException("A host in qhost's listing cannot be read: " + e.getMessage(), e);
        }
        hosts.removeIf(host -> host.name.equals(ComplexValues.GLOBAL));
        return hosts;
    }

    /** Suspended jobs count. */
    int used() {
        return queues.stream().mapToInt(Slots::used).sum();
    }

    /**
     * How many slots the site means to be busy at once. Queues that overlap share a host's processors, unless a cap
     * or a quota says otherwise.
     */
    int cpus(List<Quota> quotas) {
        Optional<Integer> beforeRaising = Note.parseAll(name, note).stream()
                .flatMap(each -> each.window().stream())
                .map(Window::cpus)
                .findFirst();
        if (beforeRaising.isPresent()) {
            return beforeRaising.get();
        }
        int sum = queues.stream().mapToInt(Slots::total).sum();
        int widest = queues.stream().mapToInt(Slots::total).max().orElse(0);
        int limit = Stream.concat(
                        cap.stream(),
                        quotas.stream().filter(quota -> quota.capsWhole(this)).map(Quota::limit))
                .min(Integer::compare)
                .orElse(Math.max(widest, processors));
        return Math.min(sum, limit);
    }

    Node toNode(List<Quota> quotas) {
        boolean unreachable = queues.stream().anyMatch(slots -> slots.letters().contains("u"));
        return new Node(
                        name,
                        cpus(quotas),
                        queues.stream().anyMatch(Slots::takesJobs),
                        queues.stream()
                                .map(slots -> slots.instance().queue())
                                .sorted()
                                .toList())
                .with(load == null ? null : load.capacity(unreachable, isSettable(quotas)));
    }

    /** Whether its count is its one queue's slots and its own cap, and nothing else. */
    boolean isSettable(List<Quota> quotas) {
        return queues.size() == 1 && quotas.stream().noneMatch(quota -> quota.capsWhole(this));
    }

    private static ExecHost of(Xml host) {
        String name = host.attribute("name");
        List<Slots> queues = new ArrayList<>();
        for (Xml queue : host.all("queue")) {
            Map<String, String> slots = queue.named("queuevalue");
            queues.add(new Slots(
                    new Instance(queue.attribute("name"), name),
                    Integer.parseInt(slots.getOrDefault("slots_used", "0")),
                    Integer.parseInt(slots.getOrDefault("slots", "")),
                    slots.getOrDefault("state_string", "")));
        }
        int used = queues.stream().mapToInt(Slots::used).sum();
        Map<String, String> values = host.named("hostvalue");
        String processors = values.getOrDefault("num_proc", "");
        return new ExecHost(
                name,
                Digits.are(processors, 6) ? Integer.parseInt(processors) : 0,
                queues,
                // qhost shows what is left of it.
                own(host, "slots").map(left -> used + (int) Double.parseDouble(left)),
                own(host, Setup.NOTE).orElse(""),
                HostLoad.of(values));
    }

    private static Optional<String> own(Xml host, String resource) {
        return host.all("resourcevalue").stream()
                .filter(value -> value.attribute("name").equals(resource)
                        && value.attribute("dominance").startsWith("h"))
                .map(Xml::text)
                .findFirst();
    }
}
