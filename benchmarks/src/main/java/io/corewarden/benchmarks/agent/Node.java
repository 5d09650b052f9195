package io.corewarden.benchmarks.agent;

import static io.corewarden.benchmarks.agent.Checks.await;
import static io.corewarden.benchmarks.agent.Checks.require;

import io.corewarden.benchmarks.Bench;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A PID namespace, so that what runs in it sees no other process. Closing it, or this JVM's end, ends them all. */
final class Node implements AutoCloseable {

    static final List<String> ISOLATED = List.of("unshare", "--pid", "--fork", "--mount-proc", "--kill-child");

    private final Bench bench;
    private final String name;
    private final Process holder;
    private final long init;
    private final List<Process> members = new ArrayList<>();

    Node(Bench bench, String name) throws IOException, InterruptedException {
        this.bench = bench;
        this.name = name;
        List<String> command = new ArrayList<>(ISOLATED);
        command.addAll(List.of("sh", "-c", "echo; exec cat"));
        holder = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        require(holder.getInputStream().read() >= 0, "No PID namespace could be made");
        init = childOf(holder).pid();
    }

    String name() {
        return name;
    }

    /** One of the C programs, compiled when it is first asked for. */
    String program(String program) throws IOException, InterruptedException {
        Path binary = bench.scratch().resolve(program);
        if (!Files.exists(binary)) {
            Path source = bench.checkout().resolve("benchmarks/src/main/c/" + program + ".c");
            Process gcc = new ProcessBuilder("gcc", "-O2", "-pthread", "-o", binary.toString(), source.toString())
                    .inheritIO()
                    .start();
            require(gcc.waitFor() == 0, source + " does not compile");
        }
        return binary.toString();
    }

    /** Starts a process of a Slurm job, with pipes for its input and output. */
    Process startInJob(String job, Object... command) throws IOException {
        ProcessBuilder builder = enter(List.of(command)).redirectError(Redirect.INHERIT);
        builder.environment().put("SLURM_JOB_ID", job);
        return start(builder);
    }

    /** Starts a program whose cost is to be measured. */
    Contender startMeasured(String label, List<?> command) throws IOException, InterruptedException {
        Path output = bench.scratch().resolve(name + "-" + label + ".out");
        Path log = bench.scratch().resolve(name + "-" + label + ".log");
        Process process = start(enter(command).redirectOutput(output.toFile()).redirectError(log.toFile()));
        return new Contender(childOf(process), output, log);
    }

    private ProcessBuilder enter(List<?> command) {
        List<String> words = new ArrayList<>(List.of("nsenter", "--pid", "--mount", "--target=" + init));
        command.forEach(word -> words.add(word.toString()));
        ProcessBuilder builder = new ProcessBuilder(words);
        // The benchmark may itself be a job.
        builder.environment().keySet().removeAll(List.of("SLURM_JOB_ID", "PBS_JOBID", "JOB_ID"));
        return builder;
    }

    private Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        members.add(process);
        return process;
    }

    private static ProcessHandle childOf(Process parent) throws IOException, InterruptedException {
        await("it forks", () -> !parent.isAlive() || parent.children().findAny().isPresent());
        return parent.children().findAny().orElseThrow(() -> new IllegalStateException("It ended at once"));
    }

    @Override
    public void close() throws IOException {
        for (Process member : members) {
            member.getOutputStream().close();
        }
        holder.getOutputStream().close();
        holder.onExit().join();
    }
}
