package io.corewarden.agent.measure;

import io.corewarden.agent.proc.ProcFs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Every process on the node, always read parents first. That order is what makes a death in mid-sweep harmless: if a
 * parent's reading includes a child's time, then the child, read later, is found gone in the same sweep.
 */
final class ProcessTable {

    /** As many as fit the launcher's heap. */
    static final int MAX_PROCESSES = 20_000;

    private static final Logger LOG = LoggerFactory.getLogger(ProcessTable.class);

    /** A kernel thread's pid can pass to a process between two sweeps, so even those are read now and then. */
    private static final int RECHECK_KERNEL_SWEEPS = 30;

    private final ProcFs proc;
    private final List<Tracked> parentsFirst = new ArrayList<>();
    private final Map<Integer, Tracked> byPid = new HashMap<>();
    private final Set<Integer> kernelThreads = new HashSet<>();
    private final Map<Integer, Integer> uidOfForbidden = new HashMap<>();
    private long sweeps;
    private boolean overflowing;

    ProcessTable(ProcFs proc) {
        this.proc = proc;
    }

    /** Reads every process. A new one is charged from its start only if that is {@code sinceTicks} or later. */
    void refresh(long sinceTicks, Departures departures) throws IOException {
        sweeps++;
        for (Tracked process : parentsFirst) {
            if (!process.readAgain()) {
                process.close();
                byPid.remove(process.pid);
                departures.add(process);
            } else if (process.parent == null
                    || process.parent.gone
                    || process.parent.pid != process.stat.parentPid()) {
                adopt(process);
            }
        }
        parentsFirst.removeIf(process -> process.gone);

        int[] pids = proc.pids();
        Arrays.sort(pids);
        kernelThreads.removeIf(
                pid -> (pid + sweeps) % RECHECK_KERNEL_SWEEPS == 0 || Arrays.binarySearch(pids, pid) < 0);
        uidOfForbidden.clear();
        Set<Integer> tried = new HashSet<>();
        boolean wasOverflowing = overflowing;
        overflowing = false;
        for (int pid : pids) {
            if (isStranger(pid)) {
                admit(pid, sinceTicks, tried);
            }
        }
        if (overflowing && !wasOverflowing) {
            LOG.warn("This node has more than {} processes. The newest are not measured.", MAX_PROCESSES);
        }
        if (overflowing || wasOverflowing) {
            // Reaped time may now be the whole life of a child that was never counted.
            parentsFirst.forEach(process -> process.reapedMicros = 0);
        }
    }

    /** Links a process to its present parent, which is always one that was known before it. */
    private void adopt(Tracked process) {
        Tracked parent = byPid.get(process.stat.parentPid());
        for (Tracked ancestor = parent; ancestor != null; ancestor = ancestor.parent) {
            if (ancestor.equals(process)) {
                return; // Pids reused in mid-sweep must not close a loop.
            }
        }
        process.parent = parent;
    }

    /** Adds a process, after any of its ancestors that are new too: pids wrap, so a parent's can be the higher. */
    private void admit(int pid, long sinceTicks, Set<Integer> tried) {
        if (!tried.add(pid)) {
            return;
        }
        Deque<Integer> waiting = new ArrayDeque<>(List.of(pid));
        while (!waiting.isEmpty()) {
            if (parentsFirst.size() >= MAX_PROCESSES) {
                overflowing = true;
                return;
            }
            Tracked process = new Tracked(proc, waiting.pop());
            if (!process.readFirst(sinceTicks)) {
                noteIfForbidden(process.pid);
                continue;
            }
            int parentPid = process.stat.parentPid();
            if (process.stat.isKernelThread()) {
                kernelThreads.add(process.pid);
            } else if (parentPid > 0 && isStranger(parentPid) && tried.add(parentPid)) {
                waiting.push(process.pid);
                waiting.push(parentPid);
            } else {
                process.parent = byPid.get(parentPid);
                parentsFirst.add(process);
                byPid.put(process.pid, process);
            }
        }
    }

    private void noteIfForbidden(int pid) {
        Path folder = proc.resolve(Integer.toString(pid));
        try {
            if (!Files.isReadable(folder.resolve("stat"))) {
                uidOfForbidden.put(pid, (Integer) Files.getAttribute(folder, "unix:uid"));
            }
        } catch (IOException ignored) {
            // It has ended, which is no error.
        }
    }

    /** Whether the last sweep learnt nothing of this pid. */
    boolean isStranger(int pid) {
        return !byPid.containsKey(pid) && !kernelThreads.contains(pid) && !uidOfForbidden.containsKey(pid);
    }

    @Nullable
    Tracked get(int pid) {
        return byPid.get(pid);
    }

    List<Tracked> parentsFirst() {
        return parentsFirst;
    }

    /** The processes that are listed but may not be read, as under {@code hidepid=1}. */
    Map<Integer, Integer> uidOfForbidden() {
        return uidOfForbidden;
    }

    void close() {
        parentsFirst.forEach(Tracked::close);
    }
}
