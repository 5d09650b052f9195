package io.corewarden.agent;

import java.util.Map;
import java.util.TreeMap;

/** A process on a {@link FakeNode}. Each change shows in its files at once. */
public final class FakeProcess {

    private final FakeNode node;
    private final int pid;
    private final long startTicks;
    private final Map<Integer, long[]> runAndWaitNanos = new TreeMap<>();
    private int parentPid;
    private int session = 1;
    private String name = "work";
    private char state = 'S';
    private long flags;
    private long ownTicks;
    private long reapedTicks;
    private long stack = 140_000_000_000_000L;

    FakeProcess(FakeNode node, int pid, int parentPid, long startTicks) {
        this.node = node;
        this.pid = pid;
        this.parentPid = parentPid;
        this.startTicks = startTicks;
        uid(FakeNode.ALICE).cgroup("0::/").environment().thread(pid);
    }

    public int pid() {
        return pid;
    }

    public FakeProcess child(int childPid) {
        return node.spawn(childPid, pid).inSession(session);
    }

    public FakeProcess inSession(int id) {
        session = id;
        return publish();
    }

    public FakeProcess named(String newName) {
        name = newName;
        return publish();
    }

    public FakeProcess uid(int uid) {
        return uids(uid, uid);
    }

    public FakeProcess uids(int real, int effective) {
        return file("status", "Name:\twork\nPid:\t" + pid + "\nUid:\t" + real + "\t" + effective + "\t0\t0\n");
    }

    public FakeProcess cgroup(String... lines) {
        return file("cgroup", String.join("\n", lines) + "\n");
    }

    public FakeProcess inJob(int job) {
        return cgroup("0::/system.slice/slurmstepd.scope/job_" + job + "/step_0/user/task_0");
    }

    public FakeProcess environment(String... entries) {
        return file("environ", String.join("\0", entries) + "\0");
    }

    public FakeProcess execs(String... environment) {
        stack += 4096;
        return environment(environment).publish();
    }

    public FakeProcess posesAsStepDaemon(String title, String program) {
        node.link(pid + "/exe", program);
        return named("slurmstepd").file("cmdline", title + "\0");
    }

    public FakeProcess posesAsShepherd(String directory, String program) {
        node.link(pid + "/exe", program);
        node.link(pid + "/cwd", directory);
        return named("sge_shepherd");
    }

    public FakeProcess posesAsMom(String directory, String program) {
        return posesAsShepherd(directory, program).named("pbs_mom");
    }

    public FakeProcess groups(String groups) {
        return file("status", "Name:\twork\nUid:\t" + FakeNode.ALICE + "\nGroups:\t" + groups + " \nThreads:\t1\n");
    }

    public FakeProcess mayRunOn(int uid, String cpus) {
        return file("status", "Name:\twork\nUid:\t" + uid + "\nCpus_allowed:\tf\nCpus_allowed_list:\t" + cpus + "\n");
    }

    public FakeProcess kernelThread() {
        flags = 0x208040;
        return publish();
    }

    public FakeProcess state(char newState) {
        state = newState;
        return publish();
    }

    public FakeProcess thread(int tid) {
        runAndWaitNanos.put(tid, new long[] {1, 0});
        return publish();
    }

    public FakeProcess endsThread(int tid) {
        runAndWaitNanos.remove(tid);
        node.delete(pid + "/task/" + tid);
        return publish();
    }

    public FakeProcess runs(double seconds) {
        return runs(pid, seconds, 0);
    }

    public FakeProcess runs(double seconds, double waitingSeconds) {
        return runs(pid, seconds, waitingSeconds);
    }

    public FakeProcess runs(int tid, double seconds, double waitingSeconds) {
        ownTicks += Math.round(seconds * 100);
        runAndWaitNanos.get(tid)[0] += Math.round(seconds * 1e9);
        runAndWaitNanos.get(tid)[1] += Math.round(waitingSeconds * 1e9);
        return publish();
    }

    public FakeProcess reaps(FakeProcess child) {
        child.vanishes();
        return collects(child);
    }

    /** The first half of reaping: the child's time has landed, and its files are still there. */
    public FakeProcess collects(FakeProcess child) {
        reapedTicks += child.ownTicks + child.reapedTicks;
        return publish();
    }

    public FakeProcess reapsUnseen(double seconds) {
        reapedTicks += Math.round(seconds * 100);
        return publish();
    }

    public FakeProcess isAdoptedBy(FakeProcess parent) {
        parentPid = parent.pid;
        return publish();
    }

    public void vanishes() {
        node.delete(Integer.toString(pid));
    }

    private FakeProcess publish() {
        runAndWaitNanos.forEach((tid, nanos) -> {
            file("task/" + tid + "/stat", stat(tid));
            switch (node.schedstat) {
                case COUNTS -> file("task/" + tid + "/schedstat", nanos[0] + " " + nanos[1] + " 7\n");
                case ZEROS -> file("task/" + tid + "/schedstat", "0 0 0\n");
                case MISSING -> node.delete(pid + "/task/" + tid + "/schedstat");
            }
        });
        return file("stat", stat(pid));
    }

    private String stat(int id) {
        return "%d (%s) %c %d 1 %d 0 -1 %d 11 12 13 14 %d %d %d %d 20 -5 %d 0 %d 9000000 250 18446744073709551615 1 2 %d 0 0 0\n"
                .formatted(
                        id,
                        name,
                        state,
                        parentPid,
                        session,
                        flags,
                        ownTicks - ownTicks / 4,
                        ownTicks / 4,
                        reapedTicks - reapedTicks / 4,
                        reapedTicks / 4,
                        runAndWaitNanos.size(),
                        startTicks,
                        stack);
    }

    private FakeProcess file(String file, String text) {
        node.write(pid + "/" + file, text);
        return this;
    }
}
