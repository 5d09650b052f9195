package io.corewarden.executor.pbs;

import io.corewarden.bus.state.Job;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** All vnodes, by the machine that they are on. */
final class Hosts {
    private static final Pattern ADDRESS = Pattern.compile("[\\d.]+");

    private final Map<String, Host> byName = new LinkedHashMap<>();
    private final Map<String, Host> byVnode = new HashMap<>();

    Hosts(Collection<Vnode> vnodes) {
        Map<String, List<Vnode>> machines = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (Vnode vnode : vnodes) {
            machines.computeIfAbsent(NodeNames.canonical(vnode.host()) + " " + vnode.mom(), any -> new ArrayList<>())
                    .add(vnode);
            taken.add(NodeNames.canonical(vnode.name()));
        }
        for (List<Vnode> machine : machines.values()) {
            Host host = new Host(nameOf(machine, taken), List.copyOf(machine));
            byName.putIfAbsent(NodeNames.canonical(host.name()), host);
            machine.forEach(vnode -> byVnode.put(vnode.name(), host));
        }
    }

    /** The vnodes of {@code pbsnodes -av}. */
    static List<Vnode> read(Lines lines, Consumer<String> problems) throws IOException, SchedulerException {
        List<Vnode> vnodes = new ArrayList<>();
        Stanzas.read(lines, "", stanza -> {
            try {
                vnodes.add(Vnode.of(stanza));
            } catch (IllegalArgumentException e) {
                problems.accept(
                        "Vnode " + Text.printable(stanza.name(), 80) + " cannot be read: " + e.getMessage() + ".");
            }
        });
        return vnodes;
    }

    List<Host> all() {
        return List.copyOf(byName.values());
    }

    Optional<Host> named(String name) {
        return Optional.ofNullable(byName.get(NodeNames.canonical(name)));
    }

    Optional<Host> withVnode(String vnode) {
        return Optional.ofNullable(byVnode.get(vnode));
    }

    /** An exclusive job books only what it asked for, but nobody else can have the rest. So that is its grant. */
    List<Job.Placement> placements(PbsJob job) {
        Map<String, Integer> byItsVnode = new LinkedHashMap<>();
        job.seats().forEach(seat -> byItsVnode.merge(seat.vnode(), seat.cpus(), Integer::sum));
        Map<String, Integer> cpus = new LinkedHashMap<>();
        byItsVnode.forEach((name, booked) -> {
            Host host = byVnode.get(name);
            if (host == null) {
                cpus.merge(name.replaceFirst("\\[.*]$", ""), booked, Integer::sum);
                return;
            }
            Vnode vnode = host.vnode(name).orElseThrow();
            int granted = has(job, vnode, "excl") ? Math.max(booked, vnode.cpus()) : booked;
            cpus.merge(host.name(), granted, Integer::sum);
            if (has(job, vnode, "exclhost")) {
                cpus.put(host.name(), Math.max(booked, host.cpus()));
            }
        });
        List<Job.Placement> placements = new ArrayList<>(cpus.size());
        cpus.forEach((host, granted) -> placements.add(new Job.Placement(host, granted)));
        return placements;
    }

    /** Whether the job has the vnode ({@code excl}) or its host ({@code exclhost}) to itself. */
    static boolean has(PbsJob job, Vnode vnode, String how) {
        Wants wants = job.wants();
        String sharing = vnode.sharing();
        String rule = sharing.endsWith(how) ? sharing.substring(0, sharing.length() - how.length()) : "";
        return rule.equals("force_")
                || (rule.equals("default_") && !wants.isPlaced("shared"))
                || (wants.isPlaced(how) && !sharing.equals("ignore_excl"));
    }

    /** The name that the machine's agent will give, unless that is another vnode's or only an address. */
    private static String nameOf(List<Vnode> machine, Set<String> vnodeNames) {
        String host = machine.get(0).host();
        String canonical = NodeNames.canonical(host);
        boolean usable = !vnodeNames.contains(canonical)
                && Names.isPlain(host)
                && !ADDRESS.matcher(host).matches();
        return machine.stream()
                .map(Vnode::name)
                .filter(name -> NodeNames.canonical(name).equals(canonical) && !name.endsWith("]"))
                .findFirst()
                .orElse(usable ? host : machine.get(0).name());
    }
}
