package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.Target.atMost;
import static io.corewarden.benchmarks.agent.Checks.await;
import static io.corewarden.benchmarks.agent.Checks.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.benchmarks.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What the agent says of four jobs over their whole lives, against each one's cgroup and the time for which it wanted
 * a CPU. They run together on one CPU, so each is crowded by the others.
 */
public final class AgentAccuracy extends AgentBenchmark {

    /** As {@code known.c} names them. Each is its job's id too. */
    private static final List<String> KINDS = List.of("steady", "bursty", "short", "mixed");

    @Override
    public String name() {
        return "agent-accuracy";
    }

    @Override
    public List<String> lacks() {
        List<String> lacks = new ArrayList<>(super.lacks());
        try {
            if (Cgroup.parent().isEmpty()) {
                lacks.add("a cgroup of its own (run as root, or under systemd-run --user --scope -p Delegate=yes)");
            }
        } catch (IOException e) {
            lacks.add("a kernel with cgroups");
        }
        return lacks;
    }

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        List<Cgroup> cgroups = new ArrayList<>();
        try (Node node = new Node(bench, "node0417")) {
            for (String kind : KINDS) {
                cgroups.add(new Cgroup(kind));
            }
            run(bench, node, cgroups);
        } finally {
            for (Cgroup cgroup : cgroups) {
                cgroup.remove();
            }
        }
    }

    private static void run(Bench bench, Node node, List<Cgroup> cgroups) throws IOException, InterruptedException {
        Duration interval = bench.size(SendingAgent.INTERVAL, Duration.ofMillis(200));
        int seconds = bench.size(120, 1);
        Contender agent = node.startMeasured(
                "agent", List.of(SendingAgent.launcher(bench), "--json", "--interval", interval.toMillis() + "ms"));
        String program = node.program("known");
        awaitSamples(agent, 1);
        List<Process> jobs = new ArrayList<>();
        for (int i = 0; i < KINDS.size(); i++) {
            jobs.add(node.startInJob(
                    KINDS.get(i), program, KINDS.get(i), seconds, cgroups.get(i).members()));
        }
        List<Double> wanted = new ArrayList<>();
        for (Process job : jobs) {
            String report = job.inputReader(UTF_8).readLine();
            require(report != null, "A load failed");
            wanted.add(Double.valueOf(report));
        }
        List<JsonNode> samples = awaitSamples(agent, samples(agent).size() + 2);
        for (int i = 0; i < KINDS.size(); i++) {
            report(bench, samples, KINDS.get(i), cgroups.get(i).cpuSeconds(), wanted.get(i));
        }
    }

    private static void report(Bench bench, List<JsonNode> samples, String job, double counted, double wanted) {
        double used = total(samples, job, "used");
        double demand = total(samples, job, "demand");
        require(used > 0, "The agent saw nothing of the " + job + " load");
        bench.figure(
                "%s: used %.2f s, and its cgroup counted %.2f".formatted(job, used, counted),
                percentOff(used, counted),
                "% off",
                atMost(2));
        bench.figure(
                "%s: demand %.1f s, and it wanted %.1f".formatted(job, demand, wanted),
                percentOff(demand, wanted),
                "% off",
                atMost(10));
    }

    private static List<JsonNode> awaitSamples(Contender agent, int count) throws IOException, InterruptedException {
        await("the agent prints", () -> {
            require(agent.process().isAlive(), "The agent ended. See " + agent.log());
            return samples(agent).size() >= count;
        });
        List<JsonNode> parsed = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        for (String line : samples(agent)) {
            parsed.add(json.readTree(line));
        }
        return parsed;
    }

    /** Without a line that is still being written. */
    private static List<String> samples(Contender agent) throws IOException {
        String text = Files.readString(agent.output());
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }

    private static double total(List<JsonNode> samples, String job, String field) {
        double seconds = 0;
        for (JsonNode sample : samples) {
            for (JsonNode claim : sample.path("claims")) {
                if (job.equals(claim.path("job").textValue())) {
                    seconds += claim.path(field).asDouble()
                            * sample.path("elapsedMillis").asLong()
                            / 1000;
                }
            }
        }
        return seconds;
    }

    private static double percentOff(double measured, double truth) {
        return 100 * Math.abs(measured - truth) / truth;
    }
}
