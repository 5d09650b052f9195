package io.corewarden.executor.slurm;

import io.corewarden.executor.FakeClock;
import io.corewarden.executor.command.Commands.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The adapter on made-up answers, for what a real Slurm cannot be made to say at will. */
abstract class OnFakeSlurm {

    static final String TRUE_LINES = "\n     Nodes=n1 CPU_IDs=0-3 Mem=1\n     Nodes=n2 CPU_IDs=0,5 Mem=1";

    final List<Map<String, String>> jobs = new ArrayList<>();
    final List<Map<String, String>> squeueEnvironments = new ArrayList<>();
    final SlurmScheduler slurm = new SlurmScheduler(
            new Client(this::answer, null, null, Map.of("SQUEUE_USERS", "bob", "SLURM_CONF", "/site/slurm.conf")),
            new FakeClock());
    UnaryOperator<Result> squeueFault = UnaryOperator.identity();
    String nodeState = "mixed";
    String comment = "";
    String commentWhenAskedAgain;
    String configuration = "SelectTypeParameters    = CR_CORE\n";
    String excluded = "";
    int detailCalls;

    Map<String, String> addQueuedJob(String id) {
        Map<String, String> job = addJob(id);
        job.putAll(Map.of("State", "PENDING", "Reason", "Resources", "NumNodes", "1", "OverSubscribe", "OK"));
        return job;
    }

    Map<String, String> addJob(String id) {
        Map<String, String> job = new HashMap<>(Map.of(
                "JobID",
                id,
                "JobArrayID",
                id,
                "UserID",
                "1001",
                "UserName",
                "alice",
                "State",
                "RUNNING",
                "NumCPUs",
                "6",
                "RestartCnt",
                "0",
                "PriorityLong",
                "4294901759",
                "NodeList",
                "n2"));
        job.putAll(Map.of("SubmitTime", "1798199270", "StartTime", "1798199275"));
        jobs.add(job);
        return job;
    }

    private Result answer(List<String> argv, Map<String, String> environment) {
        if (argv.contains("--states=PENDING")) {
            return new Result(0, excluded, "");
        }
        if (argv.get(0).equals("squeue")) {
            squeueEnvironments.add(environment);
            return squeueFault.apply(new Result(0, table(environment.get("SQUEUE_FORMAT2"), jobs), ""));
        }
        if (argv.get(0).equals("sinfo")) {
            String format = argv.get(argv.size() - 1).substring("--Format=".length());
            return new Result(0, table(format, List.of(node("n1", "4"), node("n2", "8"))), "");
        }
        if (argv.contains("config")) {
            return new Result(0, configuration, "");
        }
        detailCalls++;
        boolean oneLine = argv.contains("--oneliner");
        String shown = oneLine && commentWhenAskedAgain != null ? commentWhenAskedAgain : comment;
        return new Result(
                0, "JobId=1" + (oneLine ? TRUE_LINES.replace("\n   ", " ") : TRUE_LINES) + " Comment=" + shown, "");
    }

    private Map<String, String> node(String name, String cpus) {
        return Map.of(
                "NodeList",
                name,
                "Partition",
                "batch*",
                "StateLong",
                nodeState,
                "StateComplete",
                nodeState,
                "CPUs",
                cpus);
    }

    private static String table(String format, List<Map<String, String>> rows) {
        StringBuilder text = new StringBuilder();
        for (Map<String, String> row : rows) {
            for (String column : format.split(",", -1)) {
                String[] nameAndTerminator = column.split(":", -1);
                text.append(row.getOrDefault(nameAndTerminator[0], "(null)")).append(nameAndTerminator[1]);
            }
            text.append('\n');
        }
        return text.toString();
    }
}
