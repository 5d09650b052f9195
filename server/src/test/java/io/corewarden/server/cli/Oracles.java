package io.corewarden.server.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/**
 * A second, naive reading of each kind of listing, which shares nothing with the product's and trusts its input. A job
 * is {@code id user state cpus}, and a node {@code name cpus}.
 */
final class Oracles {

    record Seen(List<String> jobs, List<String> nodes) {
        Seen() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    private Oracles() {}

    static Seen pbsJobs(String text) {
        Map<String, String> states =
                Map.of("R", "running", "S", "suspended", "H", "held", "Q", "queued", "W", "queued");
        Seen seen = new Seen();
        Stream.of(("\n" + text).split("\nJob Id: ")).skip(1).forEach(job -> {
            String id = first("(.+)", job);
            String asked = first("Resource_List.ncpus = (\\d+)", job);
            int cpus = asked.isEmpty()
                    ? Integer.parseInt(first("nodes = (\\d+):ppn", job)) * Integer.parseInt(first(":ppn=(\\d+)", job))
                    : Integer.parseInt(asked);
            if (!id.contains("[]")) {
                String state = states.getOrDefault(first("job_state = (.)", job), "other");
                seen.jobs.add(id + " " + first("Job_Owner = ([^@\n]+)", job) + " " + state + " " + cpus);
            }
        });
        return seen;
    }

    /** In these files each MoM has one vnode. */
    static Seen pbsNodes(String text) {
        Map<String, Integer> hosts = new TreeMap<>();
        for (String vnode : text.strip().split("\n\n", -1)) {
            int cpus = Integer.parseInt("0" + first("available.ncpus = (\\d+)", vnode));
            hosts.merge(first("(.+)", vnode), cpus, Integer::sum);
        }
        return new Seen(List.of(), lines(hosts));
    }

    static Seen slurmJson(String text) throws Exception {
        JsonNode answer = new ObjectMapper().readTree(text);
        Seen seen = new Seen();
        for (JsonNode job : answer.path("jobs")) {
            String id = job.get("job_id").asText();
            if (number(job, "array_job_id") > 0) {
                String waiting = job.get("array_task_string").asText();
                id = number(job, "array_job_id") + "_"
                        + (waiting.isEmpty() ? number(job, "array_task_id") : "[" + waiting + "]");
            } else if (number(job, "het_job_id") > 0) {
                id = number(job, "het_job_id") + "+" + number(job, "het_job_offset");
            }
            String state = slurmState(
                    first("([A-Z]+)", job.get("job_state").toString()),
                    job.get("state_reason").asText());
            seen.jobs.add(id + " " + job.get("user_name").asText() + " " + state + " " + number(job, "cpus"));
        }
        answer.path("nodes").forEach(node -> seen.nodes.add(node.get("name").asText() + " " + node.get("cpus")));
        return seen;
    }

    /** The columns are given by number, from 0. */
    static Seen squeue(String text, int user, int state, int cpus) {
        Seen seen = new Seen();
        text.lines().filter(line -> line.matches("\\d+\\|.*")).forEach(line -> {
            String[] cells = line.split("\\|", -1);
            seen.jobs.add(String.join(" ", cells[1], cells[user], slurmState(cells[state], line), cells[cpus]));
        });
        return seen;
    }

    static Seen sinfo(String text) {
        return new Seen(
                List.of(),
                Pattern.compile("(?m)^(node\\d+)\\|.*?/(\\d+)\\|")
                        .matcher(text)
                        .results()
                        .map(row -> row.group(1) + " " + row.group(2))
                        .distinct()
                        .toList());
    }

    static Seen qstat(String text) throws Exception {
        Element root = parse(text);
        Map<String, Integer> slots = new TreeMap<>();
        Map<String, Integer> slaves = new TreeMap<>();
        Map<String, Integer> granted = new TreeMap<>();
        for (Element row : all(root, "job_list")) {
            String letters = child(row, "state");
            String state = letters.matches(".*[dE].*")
                    ? "other"
                    : Map.of("r", "running", "hr", "running", "s", "suspended", "qw", "queued", "hqw", "held")
                            .get(letters);
            for (String task : tasks(child(row, "tasks"))) {
                String job = child(row, "JB_job_number") + task + " " + child(row, "JB_owner") + " " + state;
                slots.merge(job, Integer.parseInt(child(row, "slots")), Integer::sum);
                if (child(row, "master").equals("SLAVE")) {
                    slaves.merge(job, 1, Integer::sum);
                }
                if (!child(row, "granted_pe").isEmpty()) {
                    granted.put(job, Integer.parseInt(child(row, "granted_pe")));
                }
            }
        }
        slots.putAll(slaves);
        slots.putAll(granted);
        Map<String, Integer> hosts = new TreeMap<>();
        for (Element queue : all(root, "Queue-List")) {
            hosts.merge(first("@(.*)", child(queue, "name")), Integer.parseInt(child(queue, "slots_total")), Math::max);
        }
        return new Seen(lines(slots), lines(hosts));
    }

    /** Its slots, or where it was asked without {@code -q}, its processors. */
    static Seen qhost(String text) {
        Seen seen = new Seen();
        Stream.of(text.split("<host name='")).skip(2).forEach(host -> {
            String slots = first("qname='[^']*' name='slots'>(\\d+)", host);
            seen.nodes.add(first("(\\w+)", host) + " " + (slots.isEmpty() ? first("'num_proc'>(\\d+)", host) : slots));
        });
        return seen;
    }

    private static String slurmState(String word, String reason) {
        return switch (word) {
            case "RUNNING" -> "running";
            case "SUSPENDED" -> "suspended";
            case "PENDING" -> reason.contains("JobHeld") ? "held" : "queued";
            default -> "other";
        };
    }

    private static long number(JsonNode job, String key) {
        return job.get(key).isObject()
                ? job.get(key).get("number").asLong()
                : job.get(key).asLong();
    }

    private static List<String> tasks(String list) {
        if (list.isEmpty()) {
            return List.of("");
        }
        return Stream.of(list.split(","))
                .map(range -> Stream.of(range.split("[-:]"))
                        .mapToInt(Integer::parseInt)
                        .toArray())
                .flatMap(range -> range.length == 1
                        ? Stream.of(range[0])
                        : Stream.iterate(range[0], task -> task <= range[1], task -> task + range[2]))
                .map(task -> "." + task)
                .toList();
    }

    private static Element parse(String xml) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)))
                .getDocumentElement();
    }

    private static List<Element> all(Element parent, String name) {
        NodeList found = parent.getElementsByTagName(name);
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> (Element) found.item(i))
                .toList();
    }

    private static String child(Element parent, String name) {
        return all(parent, name).stream()
                .findFirst()
                .map(Element::getTextContent)
                .orElse("");
    }

    private static String first(String pattern, String text) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        return match.find() ? match.group(1) : "";
    }

    private static List<String> lines(Map<String, Integer> counts) {
        return counts.entrySet().stream()
                .map(each -> each.getKey() + " " + each.getValue())
                .toList();
    }
}
