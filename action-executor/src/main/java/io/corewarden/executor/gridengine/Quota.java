package io.corewarden.executor.gridengine;

import io.corewarden.executor.scheduler.Digits;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A limit on slots from a resource quota set, as qquota shows it: one for each user or host that is using it.
 *
 * @param rule such as {@code percpu/1}
 * @param filters whom and what it covers, by kind: {@code users}, {@code hosts}, {@code xusers} and so on
 * @param alsoLimits the other resources that the same rule limits
 */
record Quota(String rule, Map<String, List<String>> filters, int limit, int used, List<String> alsoLimits) {

    static List<Quota> all(Client client) throws SchedulerException {
        return client.read(Quota::read, "qquota", "-xml", "-u", "*");
    }

    /** Those that would cover a job in one queue instance. */
    static List<Quota> covering(Client client, Row job, Instance where) throws SchedulerException {
        return client.read(Quota::read, "qquota", "-xml", "-u", job.owner(), "-h", where.host(), "-q", where.queue());
    }

    static List<Quota> read(XmlReader xml) throws IOException, SchedulerException {
        List<Quota> quotas = new ArrayList<>();
        if (!xml.isBlank()) {
            xml.forEach(Set.of("qquota_rule"), rule -> {
                for (Xml limit : rule.all("limit")) {
                    if (limit.attribute("resource").equals("slots")
                            && Digits.are(limit.attribute("limit"), 9)
                            && Digits.are(limit.attribute("value"), 9)) {
                        quotas.add(of(rule, limit));
                    }
                }
                Listing.requireFew(quotas.size(), "quotas");
            });
        }
        return quotas;
    }

    /** Those that name exactly one of this kind, by a key made of it. A site may have one for each host or user. */
    static Map<String, List<Quota>> by(String kind, UnaryOperator<String> key, List<Quota> quotas) {
        return quotas.stream()
                .filter(quota -> quota.filter(kind).size() == 1)
                .collect(Collectors.groupingBy(
                        quota -> key.apply(quota.filter(kind).get(0))));
    }

    String set() {
        return rule.replaceFirst("/.*", "");
    }

    boolean hasRoomFor(int slots) {
        return used + slots <= limit;
    }

    /** Whether it says how much one host may run, and not how much somebody may. Only such a limit is ever raised. */
    boolean isAboutHost(String host) {
        List<String> hosts = filter("hosts");
        return hosts.size() == 1
                && new Instance("", hosts.get(0)).isOn(host)
                && filter("users").isEmpty()
                && filter("projects").isEmpty();
    }

    boolean capsWhole(ExecHost host) {
        return isAboutHost(host.name())
                && filter("pes").isEmpty()
                && coversAll(host.queues().stream().map(Slots::instance).toList());
    }

    /** Whether it certainly binds this owner wherever the job could run. */
    boolean binds(String owner, List<Instance> places) {
        return filter("users").equals(List.of(owner))
                && Set.of("users", "queues").containsAll(filters.keySet())
                && coversAll(places);
    }

    private boolean coversAll(List<Instance> places) {
        return filter("xqueues").isEmpty()
                && (filter("queues").isEmpty()
                        || places.stream().map(Instance::queue).allMatch(filter("queues")::contains));
    }

    private List<String> filter(String kind) {
        return filters.getOrDefault(kind, List.of());
    }

    private static Quota of(Xml rule, Xml slots) {
        return new Quota(
                rule.attribute("name"),
                rule.children().stream()
                        .filter(child ->
                                !child.name().equals("limit") && !child.text().equals("*"))
                        .collect(Collectors.groupingBy(Xml::name, Collectors.mapping(Xml::text, Collectors.toList()))),
                Integer.parseInt(slots.attribute("limit")),
                Integer.parseInt(slots.attribute("value")),
                rule.all("limit").stream()
                        .map(limit -> limit.attribute("resource"))
                        .filter(resource -> !resource.equals("slots"))
                        .toList());
    }
}
