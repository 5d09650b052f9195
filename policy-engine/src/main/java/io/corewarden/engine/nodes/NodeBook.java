package io.corewarden.engine.nodes;

import io.corewarden.api.ClusterView;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.GroupMember;
import io.corewarden.bus.engine.Refusal;
import io.corewarden.engine.finding.Report;
import io.corewarden.engine.finding.Reports;
import io.corewarden.engine.finding.Resize;
import io.corewarden.engine.ladder.Episode;
import io.corewarden.engine.rails.Gate;
import io.corewarden.engine.rails.MassGuilt;
import io.corewarden.engine.settings.PolicySettings;
import io.corewarden.engine.settings.RailSettings;
import io.corewarden.engine.state.Table;
import io.corewarden.engine.view.Mending;
import io.corewarden.engine.view.NodePasts;
import io.corewarden.engine.view.Past;
import io.corewarden.engine.view.SchedulerState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** All that the engine keeps about nodes. */
public final class NodeBook {

    private final Table<GroupMember> members = new Table<>(GroupMember.TABLE, GroupMember.class);
    private final NodePasts pasts =
            new NodePasts(new Table<>("past", Past.class), new Table<>("mending", Mending.class));
    private final Groups groups;
    private final Repairs repairs;

    public NodeBook(SchedulerState scheduler, Table<Episode> episodes, Function<String, Optional<Outcome>> outcomes) {
        this.groups = new Groups(members, episodes, scheduler);
        this.repairs = new Repairs(pasts.mendings(), groups, scheduler, outcomes);
    }

    public List<Table<?>> tables() {
        return List.of(members, pasts.pasts(), pasts.mendings());
    }

    public NodePasts pasts() {
        return pasts;
    }

    /** Catches up with closed episodes and with outcomes, before any policy is asked. */
    public void follow(Gate gate) {
        groups.dropClosed();
        repairs.settle(gate);
    }

    /**
     * Takes in one policy's findings about nodes, and gives the repairs that pass the rails. Call it once the
     * policy's breaches are on their ladders, and before good behaviour is counted.
     */
    public List<Decision> review(
            PolicySettings policy, Reports reports, ClusterView view, Gate gate, RailSettings rails) {
        groups.review(policy.name(), reports, gate.now());
        List<Report> wanted = reports.resizes().stream().map(Resize::report).toList();
        Optional<String> massGuilt = MassGuilt.among(wanted, view, rails);
        if (massGuilt.isPresent()) {
            gate.refuse(
                    policy.name(), Subject.NONE, Refusal.Rail.STAND_DOWN, "no node is repaired: " + massGuilt.get());
            return List.of();
        }
        return reports.resizes().stream()
                .flatMap(resize -> repairs.decide(policy, resize, gate).stream())
                .toList();
    }
}
