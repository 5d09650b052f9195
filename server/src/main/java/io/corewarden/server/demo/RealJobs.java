package io.corewarden.server.demo;

import io.corewarden.bus.state.Job;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.simulator.queue.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the queue's jobs as real processes, each labelled with its job in the environment. */
final class RealJobs implements Runner, AutoCloseable {

    static final String JOB_VARIABLE = "COREWARDEN_DEMO_JOB";

    private final Path directory;
    private final Cpus cpus;
    private final Map<String, List<Process>> processes = new HashMap<>();
    private final Map<String, Freeze> stopped = new HashMap<>();
    private boolean closed;

    RealJobs(Path directory, Cpus cpus) {
        this.directory = directory;
        this.cpus = cpus;
    }

    @Override
    public synchronized void change(Job job, Change change) throws SchedulerException {
        switch (change) {
            case STARTED -> start(job);
            case TERMINATED, REQUEUED -> end(job.id());
            case HELD, RELEASED -> {}
            case SUSPENDED -> stop(job.id());
            case RESUMED -> resume(job.id());
        }
    }

    private void start(Job job) throws SchedulerException {
        if (closed) {
            throw new RefusedException("the demo is over");
        }
        Part part = Part.ALL.stream()
                .filter(candidate -> candidate.program().equals(job.name()))
                .findFirst()
                .orElseThrow();
        List<String> command = new ArrayList<>(part.greedy() ? cpus.confinement() : List.of());
        command.addAll(part.command());
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
        builder.environment().put(JOB_VARIABLE, job.id());
        try {
            for (int rank = 0; rank < part.processes(); rank++) {
                processes.computeIfAbsent(job.id(), id -> new ArrayList<>()).add(builder.start());
            }
        } catch (IOException e) {
            throw new SchedulerException("job " + job.id() + " could not start: " + e.getMessage(), e);
        }
    }

    private void stop(String job) throws SchedulerException {
        resume(job);
        try {
            stopped.put(job, Freeze.of(processes.getOrDefault(job, List.of())));
        } catch (IOException e) {
            throw new SchedulerException("job " + job + " could not be stopped: " + e.getMessage(), e);
        }
    }

    private void resume(String job) {
        Freeze freeze = stopped.remove(job);
        try {
            if (freeze != null) {
                freeze.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void tell(Job job, String text) throws SchedulerException {
        try {
            Files.writeString(outputFile(job.id()), text + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new SchedulerException("cannot write to the job's output: " + e.getMessage(), e);
        }
    }

    /** The last line written into a job's output. */
    String lastOutput(String job) throws IOException {
        List<String> lines = Files.readAllLines(outputFile(job));
        return lines.get(lines.size() - 1);
    }

    private Path outputFile(String job) {
        return directory.resolve("job-" + job + ".out");
    }

    synchronized boolean isRunning(String job) {
        return processes.getOrDefault(job, List.of()).stream().anyMatch(Process::isAlive);
    }

    /** As the kernel shows it. */
    synchronized boolean isStopped(String job) {
        try {
            for (Process rank : processes.getOrDefault(job, List.of())) {
                if (!Files.readString(Path.of("/proc/" + rank.pid() + "/status"))
                        .contains("\nState:\tT")) {
                    return false;
                }
            }
            return isRunning(job);
        } catch (IOException e) {
            return false;
        }
    }

    synchronized void end(String job) {
        // First, while the processes' ids are still theirs.
        resume(job);
        List<Process> ranks = processes.getOrDefault(job, List.of());
        ranks.forEach(Process::destroyForcibly);
        ranks.forEach(rank -> rank.onExit().join());
        processes.remove(job);
    }

    @Override
    public synchronized void close() {
        closed = true;
        List.copyOf(processes.keySet()).forEach(this::end);
    }
}
