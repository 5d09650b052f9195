package io.corewarden.server.demo;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.server.run.StartException;
import io.corewarden.simulator.queue.SmallQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A cloud node loses half of its CPUs. That is explained and repaired, comes back, and is then mended for good. */
final class ShrinkingNode implements Story {

    private static final String NODE = "cloud-node";
    private static final int THREADS = 2;
    private static final long BOOT_MEMORY = 8192L << 20;
    private static final long HOOKS_MEMORY = 6928L << 20;

    /** By the end of the second window after it boots, the engine has seen the node whole. */
    private static final int WINDOWS_WHOLE = 2;

    private final SmallQueue queue;
    private final Narrator narrator;
    private final List<String> steps = new ArrayList<>();
    private int windows;
    private boolean over;

    ShrinkingNode(SmallQueue queue, Narrator narrator) {
        this.queue = queue;
        this.narrator = narrator;
    }

    @Override
    public void begin() {
        list(THREADS, false);
        narrator.begin("The shrinking node", Map.of(), Narrator.Figures.USED);
        narrator.say("This node is made up, with the figures of a real case on OpenPBS, and no agent runs on it. Here"
                + " its figures are judged after 1 s and repair is on; a real site waits 3 min, and only reports.");
        narrator.happened(NODE + " boots: pcpus = 2, ncpus = 2, mem = 8gb.");
    }

    @Override
    public void measured(NodeUsage window) {
        if (++windows == WINDOWS_WHOLE) {
            list(1, true);
            narrator.happened("Its MoM restarts: ncpus = 1, mem = 6928mb, and hpmem and vmem appear.");
        }
    }

    @Override
    public void decided(Decision decision) {
        steps.add(decision.action().label() + " " + decision.code());
        narrator.decided(decision);
        if (decision.action() == Action.NOTIFY) {
            narrator.quote(
                    "The admin is told:",
                    steps.size() == 1 ? decision.reason() + " " + decision.advice() : decision.reason());
        }
    }

    @Override
    public void answered(Outcome outcome) {
        if (outcome.status() != Outcome.Status.APPLIED) {
            narrator.notDone(outcome);
        } else if (outcome.action() == Action.SET_NODE_CPUS) {
            narrator.answered(outcome, "The executor has set the count, and read it back.");
            list(1, true);
            narrator.happened("MoM restarts again, and the hook sets ncpus = 1 again.");
        } else if (outcome.action() == Action.ALL_CLEAR) {
            over = true;
        } else if (steps.contains("notify drift-returned")) {
            list(THREADS, true);
            narrator.happened("The admin sets use_hyperthreads and restarts MoM: ncpus = 2.");
        }
    }

    @Override
    public boolean isOver() {
        return over;
    }

    @Override
    public void conclude() {
        if (!steps.equals(List.of(
                "notify cores-counted",
                "set-node-cpus cores-counted",
                "notify drift-returned",
                "all-clear drift-returned"))) {
            throw new StartException("the story of the node went wrong: " + steps + ". Please report this.");
        }
        narrator.say("The loss was noticed and explained. Corewarden repaired it once, did not fight the hook, and"
                + " gave the all-clear when the lasting fix was in.");
    }

    @Override
    public String whyNotOver() {
        return "the shrinking node was not mended in 3 minutes. Try again when this machine is less busy.";
    }

    private void list(int cpus, boolean hooked) {
        Capacity capacity = new Capacity(
                Capacity.PBS,
                THREADS,
                0,
                hooked ? HOOKS_MEMORY : BOOT_MEMORY,
                hooked ? List.of(Capacity.Sign.SET_BY_NODE) : List.of());
        queue.addNode(new Node(NODE, cpus, true, List.of("cloud"), List.of(), true, null, capacity));
    }
}
