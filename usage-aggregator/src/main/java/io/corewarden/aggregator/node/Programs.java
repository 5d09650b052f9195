package io.corewarden.aggregator.node;

import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.text.Text;
import java.util.ArrayList;
import java.util.List;

/** One sample's processes, summed by claim and name. This is the one loop that runs for every process. */
final class Programs {

    private static final int MAX_NAME = 32;

    private static final class Sum {
        final String name;
        ProcessSample busiest;
        int processes;
        int threads;
        long usedMillis;
        long waitMillis;

        Sum(String name, ProcessSample first) {
            this.name = name;
            this.busiest = first;
        }

        void add(ProcessSample process) {
            if (process.getUsedMillis() > busiest.getUsedMillis()) {
                busiest = process;
            }
            processes++;
            threads = Math.max(threads, process.getThreads());
            usedMillis += process.getUsedMillis();
            waitMillis += process.getWaitMillis();
        }

        Tally.Program toProgram() {
            return new Tally.Program(
                    name, busiest.getPid(), processes, threads, usedMillis / 1e3, (usedMillis + waitMillis) / 1e3);
        }
    }

    private final List<List<Sum>> byClaim = new ArrayList<>();

    Programs(NodeSample sample) {
        for (int claim = 0; claim < sample.getClaimsCount(); claim++) {
            byClaim.add(new ArrayList<>(2));
        }
        for (ProcessSample process : sample.getProcessesList()) {
            sumFor(process).add(process);
        }
    }

    /** A claim seldom has more than a few names, so a search is quicker than a map. */
    private Sum sumFor(ProcessSample process) {
        String name = Text.printable(process.getName(), MAX_NAME);
        List<Sum> sums = byClaim.get(process.getClaim());
        for (Sum sum : sums) {
            if (sum.name.equals(name)) {
                return sum;
            }
        }
        Sum first = new Sum(name, process);
        sums.add(first);
        return first;
    }

    List<Tally.Program> of(int claim) {
        List<Tally.Program> programs = new ArrayList<>(2);
        for (Sum sum : byClaim.get(claim)) {
            programs.add(sum.toProgram());
        }
        return programs;
    }
}
