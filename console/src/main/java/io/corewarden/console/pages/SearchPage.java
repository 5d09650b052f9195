package io.corewarden.console.pages;

import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.UserSummary;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.console.pages.view.Address;
import io.corewarden.console.pages.view.Answer;
import io.corewarden.console.pages.view.Frame;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** Finds jobs, users and nodes by part of a name. A job's whole id finds it even after it has ended. */
@Path("/search")
public final class SearchPage {

    private static final int SHOWN = 10;

    private final Renderer renderer;

    SearchPage(Renderer renderer) {
        this.renderer = renderer;
    }

    @GET
    public Response search() {
        return renderer.page((frame, ask) -> {
            Address here = frame.here();
            String text = here.get("q");
            if (text == null) {
                throw RefusedException.invalid("Type a job's id, or part of the name of a job, a user or a node.");
            }
            JobSummary exact = ask.job(text).map(detail -> detail.job()).orElse(null);
            Page<JobSummary> jobs = ask.jobs(
                    new JobQuery(null, null, null, null, text, false, JobQuery.Sort.ID, false),
                    here.paging("jobs", SHOWN));
            Page<UserSummary> users =
                    ask.users(new UserQuery(text, false, UserQuery.Sort.NAME, false), here.paging("users", SHOWN));
            Page<NodeSummary> nodes = nodes(frame, ask, text);
            return Templates.search(
                    frame, Answer.search(text, exact, jobs, users, nodes), text, exact, jobs, users, nodes);
        });
    }

    private static Page<NodeSummary> nodes(Frame frame, Questions ask, String text) {
        return frame.seesAll()
                ? ask.nodes(
                        new NodeQuery(null, null, text, false, NodeQuery.Sort.NAME, false),
                        frame.here().paging("nodes", SHOWN))
                : new Page<>(List.of(), 0, null);
    }
}
