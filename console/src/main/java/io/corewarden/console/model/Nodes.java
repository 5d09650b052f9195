package io.corewarden.console.model;

import io.corewarden.bus.state.Capacity;
import io.corewarden.bus.state.Node;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.Series;
import io.corewarden.console.answer.Status;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.live.Listing;
import io.corewarden.console.live.Present;
import io.corewarden.console.live.Reading;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The nodes that the scheduler lists, and any others whose agents report. */
record Nodes(Moment moment) {
    /** Demand above {@code factor x threads + margin} is plainly more than a node has. */
    private static final double OVERLOAD_FACTOR = 1.25;

    private static final double OVERLOAD_MARGIN = 0.5;

    List<NodeSummary> all() {
        Present present = moment.present();
        List<NodeSummary> all = new ArrayList<>();
        present.listing().nodeNames().forEach(name -> all.add(summary(name)));
        for (String name : present.measuredNodes()) {
            if (present.listing().node(name).isEmpty() && fresh(name).isPresent()) {
                all.add(summary(name));
            }
        }
        return all;
    }

    Status.NodeCounts counts() {
        Present present = moment.present();
        int reporting = 0;
        for (Reading reading : present.readings()) {
            reporting += reading.isFresh(moment.now()) ? 1 : 0;
        }
        int unheard = 0;
        int silent = 0;
        int unavailable = 0;
        for (String name : present.listing().nodeNames()) {
            boolean available = present.listing().node(name).orElseThrow().available();
            boolean heard = fresh(name).isPresent();
            unheard += heard ? 0 : 1;
            silent += available && !heard ? 1 : 0;
            unavailable += available ? 0 : 1;
        }
        return new Status.NodeCounts(reporting + unheard, reporting, silent, unavailable);
    }

    Page<NodeSummary> find(NodeQuery query, Paging paging) {
        Search search = Search.of(query.search());
        Ranking<NodeSummary> ranking = new Ranking<>(paging, query.reverse());
        for (NodeSummary node : all()) {
            if ((query.state() == null || query.state() == node.state())
                    && (!query.flagged() || node.findings() > 0)
                    && (query.queue() == null || queuesOf(node.name()).contains(query.queue()))
                    && search.finds(node.name())) {
                ranking.offer(rank(node, query.sort()), node);
            }
        }
        return ranking.page(Function.identity());
    }

    /** A node that has left the cluster is still shown while it has usage. */
    Optional<NodeDetail> detail(String name, Series usage) {
        Present present = moment.present();
        Optional<Node> listed = present.listing().node(name);
        Optional<Reading> last = present.reading(name);
        if (listed.isEmpty() && last.isEmpty() && usage.times().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new NodeDetail(
                summary(name),
                queuesOf(name),
                listed.map(Node::features).orElse(List.of()),
                last.map(Reading::hardware).orElse(null),
                fresh(name).map(Reading::unattributed).orElse(null),
                fresh(name).map(Reading::strays).orElse(List.of()),
                moment.findings(present.engine().concerning(name)),
                moment.loans(loan -> NodeNames.canonical(loan.terms().node()).equals(name)),
                usage));
    }

    private NodeSummary summary(String name) {
        Present present = moment.present();
        Node listed = present.listing().node(name).orElse(null);
        Reading last = present.reading(name).orElse(null);
        Reading fresh = last != null && last.isFresh(moment.now()) ? last : null;
        Listing.Booked booked = present.listing().bookedOn(name);
        Instant heard = last == null ? null : last.at();
        return new NodeSummary(
                name,
                state(listed, fresh, booked),
                listed == null ? null : listed.cpus(),
                threads(listed, last),
                booked.cpus(),
                booked.jobs(),
                fresh == null ? null : Figures.rounded(fresh.used()),
                fresh == null ? null : Figures.rounded(fresh.demand()),
                fresh == null ? null : Figures.rounded(stray(fresh)),
                present.engine().findingsOnNode(name),
                heard);
    }

    private static @Nullable Integer threads(@Nullable Node listed, @Nullable Reading last) {
        if (last != null && last.hardware().onlineThreads() > 0) {
            return last.hardware().onlineThreads();
        }
        Capacity told = listed == null ? null : listed.capacity();
        return told == null || told.threads() == 0 || told.shows(Capacity.Sign.TYPED_IN) ? null : told.threads();
    }

    private static NodeState state(@Nullable Node listed, @Nullable Reading fresh, Listing.Booked booked) {
        if (listed != null && !listed.available()) {
            return NodeState.UNAVAILABLE;
        }
        if (fresh == null) {
            return NodeState.SILENT;
        }
        int threads = fresh.hardware().onlineThreads();
        if (threads > 0 && fresh.demand() + fresh.unattributed() > OVERLOAD_FACTOR * threads + OVERLOAD_MARGIN) {
            return NodeState.OVERLOADED;
        }
        return booked.jobs() > 0 ? NodeState.BUSY : NodeState.IDLE;
    }

    private static double stray(Reading reading) {
        double used = 0;
        for (NodeUsage.Stray stray : reading.strays()) {
            used += stray.used();
        }
        return used;
    }

    private static Rank rank(NodeSummary node, NodeQuery.Sort sort) {
        return switch (sort) {
            case NAME -> Rank.byId(node.name());
            case CPUS -> Rank.largestFirst(node.cpus(), node.name());
            case USED -> Rank.largestFirst(node.used(), node.name());
            case DEMAND -> Rank.largestFirst(node.demand(), node.name());
            case STRAY -> Rank.largestFirst(node.stray(), node.name());
        };
    }

    private Optional<Reading> fresh(String name) {
        return moment.present().reading(name).filter(reading -> reading.isFresh(moment.now()));
    }

    private List<String> queuesOf(String name) {
        return moment.present().listing().node(name).map(Node::queues).orElse(List.of());
    }
}
