package io.corewarden.console.pages;

import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.console.pages.view.Address;
import io.corewarden.console.pages.view.Answer;
import io.corewarden.console.pages.view.HeatMap;
import io.corewarden.console.pages.view.Order;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** Is all well, and who has the cluster? */
@Path("/")
public final class ClusterPages {

    private static final NodeQuery SILENT =
            new NodeQuery(NodeState.SILENT, null, null, false, NodeQuery.Sort.NAME, false);
    private static final UserQuery WAITING = new UserQuery(null, true, UserQuery.Sort.WAIT, false);

    private final Renderer renderer;

    ClusterPages(Renderer renderer) {
        this.renderer = renderer;
    }

    @GET
    public Response overview() {
        if (!renderer.asker().seesAll()) {
            return Renderer.seeOther("/jobs");
        }
        return renderer.page((frame, ask) -> Templates.overview(
                frame,
                Answer.overview(frame.status()),
                new HeatMap(ask.heatMap()),
                ask.findings(frame.here().paging("findings", 10)),
                ask.nodes(SILENT, Paging.first(5))));
    }

    @GET
    @Path("shares")
    public Response shares() {
        return renderer.page((frame, ask) -> {
            Address here = frame.here();
            UserQuery.Sort sort = Order.chosen(here, UserQuery.Sort.values(), UserQuery.Sort.CPUS);
            UserQuery query = new UserQuery(null, false, sort, here.flag("reverse"));
            return Templates.shares(
                    frame,
                    Answer.shares(
                            frame, ask.users(UserQuery.ALL, Paging.first(1)).items()),
                    ask.shares(null, here.period(frame.now(), "1h"), here.paging("histories", 6)),
                    ask.users(WAITING, here.paging("waiting", 10)),
                    ask.loans(here.paging("loans", 10)),
                    ask.users(query, here.paging("users", 25)),
                    new Order(here, sort.label(), query.reverse()));
        });
    }

    @GET
    @Path("users/{name}")
    public Response user(String name) {
        return renderer.page((frame, ask) -> {
            Address here = frame.here();
            if (!frame.seesAll() && !name.equals(frame.asker().name())) {
                throw new RefusedException(RefusedException.Kind.FORBIDDEN, "You can see only your own jobs.");
            }
            Page<UserSummary> alike =
                    ask.users(new UserQuery(name, false, UserQuery.Sort.NAME, false), Paging.first(Paging.MAX_LIMIT));
            List<UserSummary> found = alike.items().stream()
                    .filter(user -> user.user().equals(name))
                    .toList();
            JobQuery jobs = JobPages.query(here.with("user", name));
            return Templates.user(
                    frame,
                    Answer.user(name, found),
                    name,
                    found,
                    ask.jobs(jobs, here.paging("jobs", 25)),
                    new Order(here, jobs.sort().label(), jobs.reverse()),
                    ask.decisions(DecisionQuery.about(null, name, null), here.paging("decisions", 10)));
        });
    }

    /** Whatever no other route serves. The API answers for itself. */
    @GET
    @Path("{unknown: (?!api/).+}")
    public Response unknown() {
        return renderer.page((frame, ask) -> {
            throw Renderer.notFound("There is no page at this address.");
        });
    }
}
