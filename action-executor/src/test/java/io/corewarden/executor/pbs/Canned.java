package io.corewarden.executor.pbs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.corewarden.executor.command.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * PBS's commands, answering with a scene that was recorded on OpenPBS 23.06. Reading gives the stanzas that were asked
 * for. Any other command is noted and changes nothing.
 */
final class Canned implements Commands {
    final Map<String, String> jobs = stanzas("operator-qstat-f-w-t.txt", "Job Id: ");
    final Map<String, String> vnodes = stanzas("scene-pbsnodes-av.txt", "");
    final List<String> changes = new ArrayList<>();

    /** By how the command line begins. */
    final Map<String, Result> answers = new HashMap<>();

    String server = "Server: node01\n    scheduling = True\n    query_other_jobs = True\n    default_chunk.ncpus = 1\n";
    String workq = "Queue: workq\n    queue_type = Execution\n    enabled = True\n    started = True\n";

    PbsScheduler scheduler() {
        return new PbsScheduler(this, new PbsSettings(null, null), Map.of());
    }

    void editJob(String id, UnaryOperator<String> edit) {
        jobs.put(id, edit.apply(jobs.get(id)));
    }

    void editVnode(String name, UnaryOperator<String> edit) {
        vnodes.put(name, edit.apply(vnodes.get(name)));
    }

    @Override
    public Result run(List<String> argv, Map<String, String> environment) {
        String line = String.join(" ", argv);
        for (Map.Entry<String, Result> answer : answers.entrySet()) {
            if (line.startsWith(answer.getKey())) {
                return answer.getValue();
            }
        }
        return switch (argv.get(0) + " " + argv.get(1)) {
            case "qstat -Bf" -> new Result(0, server + "\n", "");
            case "qstat -Qf" ->
                new Result(0, workq + "\nQueue: cpuq\n    queue_type = Execution\n    started = False\n\n", "");
            case "qstat -f" -> pick(jobs, argv, new Result(153, "", "qstat: Unknown Job Id 99999.node01\n"));
            case "pbsnodes -av", "pbsnodes -v" ->
                pick(vnodes, argv, new Result(1, "", "Node: x,  Error: Unknown node \n"));
            case "id -gn" -> new Result(0, "lab-of-" + argv.get(3) + "\n", "");
            default -> {
                changes.add(line);
                yield new Result(0, "", "");
            }
        };
    }

    static String resource(String name) {
        try (InputStream stream = Canned.class.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Result pick(Map<String, String> stanzas, List<String> argv, Result unknown) {
        List<String> named =
                argv.stream().skip(1).filter(word -> !word.startsWith("-")).toList();
        String out = (named.isEmpty() ? stanzas.keySet() : named)
                .stream()
                        .filter(stanzas::containsKey)
                        .map(name -> stanzas.get(name) + "\n")
                        .collect(Collectors.joining());
        return stanzas.keySet().containsAll(named)
                ? new Result(0, out, "")
                : new Result(unknown.exitCode(), out, unknown.err());
    }

    private static Map<String, String> stanzas(String resource, String title) {
        Map<String, String> stanzas = new LinkedHashMap<>();
        for (String stanza : resource(resource).strip().split("\n\n", -1)) {
            stanzas.put(stanza.substring(title.length(), stanza.indexOf('\n')), stanza + "\n");
        }
        return stanzas;
    }
}
