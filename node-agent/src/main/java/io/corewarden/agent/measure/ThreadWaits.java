package io.corewarden.agent.measure;

import io.corewarden.agent.proc.Fields;
import io.corewarden.agent.proc.ProcFile;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.proc.Stat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How long one process's threads waited for a CPU, from their schedstat files. It must be asked at every sweep. */
final class ThreadWaits {

    static final long UNKNOWN = -1;

    private final ProcFs proc;
    private final int pid;
    private final List<Counter> counters = new ArrayList<>();

    /** Whether a thread not seen before must have started within the interval. */
    private boolean strangersAreNew;

    ThreadWaits(ProcFs proc, int pid, boolean newborn) {
        this.proc = proc;
        this.pid = pid;
        this.strangersAreNew = newborn;
    }

    long waitedMicros(Stat process, long elapsedMicros) {
        long waitedNanos = 0;
        boolean anyEnded = false;
        for (int i = 0; i < counters.size(); i++) {
            Counter counter = counters.get(i);
            waitedNanos += counter.advance(process, elapsedMicros * 1000);
            anyEnded |= counter.ended;
        }
        if (anyEnded) {
            counters.removeIf(counter -> counter.ended);
        }
        if (counters.size() != process.threads()) {
            int[] known = new int[counters.size()];
            Arrays.setAll(known, i -> counters.get(i).tid);
            Arrays.sort(known);
            for (int tid : process.threads() == 1 ? new int[] {pid} : proc.tids(pid)) {
                if (Arrays.binarySearch(known, tid) < 0) {
                    Counter counter = new Counter(tid);
                    long sinceStart = counter.advance(process, elapsedMicros * 1000);
                    waitedNanos += strangersAreNew ? sinceStart : 0;
                    counters.add(counter);
                }
            }
        }
        strangersAreNew = true;
        for (Counter counter : counters) {
            if (counter.runNanos > 0) {
                return waitedNanos / 1000;
            }
        }
        return UNKNOWN;
    }

    void close() {
        counters.forEach(counter -> counter.file.close());
    }

    private final class Counter {
        final int tid;
        final ProcFile file;
        long runNanos;
        long waitNanos;
        boolean wasRunnable;
        boolean ended;

        /** Waiting that was reported before the kernel counted it. */
        long advancedNanos;

        Counter(int tid) {
            this.tid = tid;
            this.file = new ProcFile(proc, pid + "/task/" + tid + "/schedstat");
        }

        /** How long the thread waited since the last call. */
        long advance(Stat process, long elapsedNanos) {
            Fields line = file.read();
            if (line == null || !line.hasNext()) {
                ended = true;
                file.close();
                return 0;
            }
            long ran = line.next() - runNanos;
            long waited = line.next() - waitNanos;
            runNanos += ran;
            waitNanos += waited;
            // The process's state is that of its first thread; the others' would cost a read each.
            boolean runnable = tid == pid && process.isRunnable();
            boolean starved = runnable && wasRunnable && ran == 0 && waited == 0;
            wasRunnable = runnable;
            if (starved) {
                // The kernel counts a wait only when it ends.
                advancedNanos += elapsedNanos;
                return elapsedNanos;
            }
            long unreported = waited - advancedNanos;
            advancedNanos = 0;
            // A counter that fell is another thread's. And one thread never wants more than one CPU.
            return ran < 0 ? 0 : Math.max(0, Math.min(unreported, elapsedNanos - ran));
        }
    }
}
