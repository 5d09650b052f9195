package io.corewarden.console.pages;

import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.pages.view.Address;
import io.corewarden.console.pages.view.Answer;
import io.corewarden.console.pages.view.Order;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;

/** The nodes, and what is wrong with one. */
@Path("/nodes")
public final class NodePages {

    private static final List<NodeState> STATES = List.of(NodeState.values());

    private final Renderer renderer;

    NodePages(Renderer renderer) {
        this.renderer = renderer;
    }

    @GET
    public Response nodes() {
        return renderer.page((frame, ask) -> {
            Address here = frame.here();
            NodeQuery query = new NodeQuery(
                    here.choice("state", STATES, NodeState::label),
                    here.get("queue"),
                    here.get("search"),
                    here.flag("flagged"),
                    Order.chosen(here, NodeQuery.Sort.values(), NodeQuery.Sort.NAME),
                    here.flag("reverse"));
            Page<NodeSummary> nodes = ask.nodes(query, here.paging("nodes", Paging.DEFAULT_LIMIT));
            return Templates.nodes(
                    frame,
                    Answer.listing(frame, Objects.requireNonNull(nodes.total()), "node"),
                    nodes,
                    new Order(here, query.sort().label(), query.reverse()),
                    STATES.stream().map(NodeState::label).toList());
        });
    }

    @GET
    @Path("{name}")
    public Response node(String name) {
        return renderer.page((frame, ask) -> {
            Address here = frame.here();
            NodeDetail detail = ask.node(name, here.period(frame.now(), "1h"))
                    .orElseThrow(
                            () -> Renderer.notFound("Neither the scheduler nor an agent knows a node " + name + "."));
            String known = detail.node().name();
            JobQuery jobs = JobPages.query(here.with("node", known));
            return Templates.node(
                    frame,
                    Answer.node(detail),
                    detail.node(),
                    detail,
                    ask.jobs(jobs, here.paging("jobs", 25)),
                    new Order(here, jobs.sort().label(), jobs.reverse()),
                    ask.decisions(DecisionQuery.about(null, null, known), here.paging("decisions", 10)));
        });
    }
}
