package io.corewarden.testkit;

import io.corewarden.simulator.Workload;
import org.jspecify.annotations.Nullable;

/** A job to be submitted. Unless told otherwise it asks for one CPU, uses what it asks for, and never ends. */
public final class JobSpec {

    final String user;
    String name = "job";
    int cpus = 1;

    @Nullable
    String queue;

    @Nullable
    String group;

    @Nullable
    String account;

    private String program = "solver";
    private @Nullable Double used;
    private @Nullable Long memoryBytes;
    private boolean confined;

    private JobSpec(String user) {
        this.user = user;
    }

    public static JobSpec job(String user) {
        return new JobSpec(Checks.name("a user's name", user));
    }

    public JobSpec named(String name) {
        this.name = name;
        return this;
    }

    public JobSpec inQueue(String queue) {
        this.queue = queue;
        return this;
    }

    public JobSpec inGroup(String group) {
        this.group = group;
        return this;
    }

    public JobSpec inAccount(String account) {
        this.account = account;
        return this;
    }

    public JobSpec requestsCpus(int cpus) {
        Checks.cpus("a job's request", cpus, 1);
        this.cpus = cpus;
        return this;
    }

    /** What it would use on an empty machine. It gets less on a crowded one, and the rest shows as demand. */
    public JobSpec usesCpus(double cpus) {
        used = Checks.cpus("a job's use", cpus, 0);
        return this;
    }

    public JobSpec usesMemory(long bytes) {
        memoryBytes = Checks.memory(bytes);
        return this;
    }

    /** The name of its one process. */
    public JobSpec runs(String program) {
        this.program = Checks.name("a program's name", program);
        return this;
    }

    /** It can reach only the CPUs that it was granted, as under a cpuset. */
    public JobSpec confined() {
        confined = true;
        return this;
    }

    Workload workload() {
        Workload workload = Workload.of(program, used == null ? cpus : used);
        workload = memoryBytes == null ? workload : workload.holding(memoryBytes);
        return confined ? workload.confinedToItsGrant() : workload;
    }
}
