package io.corewarden.console.api;

import io.corewarden.console.answer.FindingSummary;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.NodeDetail;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.ShareHistory;
import io.corewarden.console.answer.Status;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.UserQuery;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** Is all well, who has the cluster, and what is wrong with this node? */
@Path(Api.ROOT)
@Produces(MediaType.APPLICATION_JSON)
public class ClusterResource {

    private final Call call;

    ClusterResource(Call call) {
        this.call = call;
    }

    @GET
    @Path("/status")
    public Status status() {
        call.query();
        return call.ask().status();
    }

    @GET
    @Path("/findings")
    public Page<FindingSummary> findings() {
        return call.ask().findings(call.query("limit", "cursor").paging());
    }

    @GET
    @Path("/nodes")
    public Page<NodeSummary> nodes() {
        Fields given = call.query("state", "queue", "search", "flagged", "sort", "reverse", "limit", "cursor");
        NodeQuery query = new NodeQuery(
                given.choice("state", NodeState.class),
                given.text("queue"),
                given.text("search"),
                given.flag("flagged"),
                given.choice("sort", NodeQuery.ALL.sort()),
                given.flag("reverse"));
        return call.ask().nodes(query, given.paging());
    }

    @GET
    @Path("/nodes/{name}")
    public NodeDetail node(@PathParam("name") String name) {
        return call.ask()
                .node(name, call.query("since", "until").period())
                .orElseThrow(() -> Api.notFound("No node has that name. " + Api.ROOT + "/nodes lists them."));
    }

    @GET
    @Path("/users")
    public Page<UserSummary> users() {
        Fields given = call.query("search", "waiting", "sort", "reverse", "limit", "cursor");
        UserQuery query = new UserQuery(
                given.text("search"),
                given.flag("waiting"),
                given.choice("sort", UserQuery.ALL.sort()),
                given.flag("reverse"));
        return call.ask().users(query, given.paging());
    }

    @GET
    @Path("/shares")
    public Page<ShareHistory> shares() {
        Fields given = call.query("pool", "since", "until", "limit", "cursor");
        return call.ask().shares(given.text("pool"), given.period(), given.paging());
    }

    @GET
    @Path("/loans")
    public Page<LoanSummary> loans() {
        return call.ask().loans(call.query("limit", "cursor").paging());
    }
}
