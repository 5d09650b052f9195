package io.corewarden.engine.view;

import io.corewarden.api.Program;
import io.corewarden.bus.usage.NodeUsage;

/** One program's figures in a {@link Window}. */
final class ProgramView implements Program {

    private String name = "";
    private int pid;
    private int processes;
    private int threads;
    private double used;
    private double demand;

    static Program of(NodeUsage.Program measured) {
        ProgramView view = new ProgramView();
        view.replaceWith(measured);
        return view;
    }

    void replaceWith(NodeUsage.Program measured) {
        if (!name.equals(measured.name())) {
            name = measured.name().intern();
        }
        pid = measured.pid();
        processes = measured.processes();
        threads = measured.threads();
        used = measured.used();
        demand = measured.demand();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int pid() {
        return pid;
    }

    @Override
    public int processes() {
        return processes;
    }

    @Override
    public int threads() {
        return threads;
    }

    @Override
    public double usedCpus() {
        return used;
    }

    @Override
    public double demandCpus() {
        return demand;
    }
}
