package io.corewarden.console.api;

import io.corewarden.console.access.Refusal;
import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.RunUsage;
import io.corewarden.console.ask.JobQuery;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** What happened to this job? */
@Path(Api.ROOT)
@Produces(MediaType.APPLICATION_JSON)
public class JobsResource {

    private final Call call;

    JobsResource(Call call) {
        this.call = call;
    }

    @GET
    @Path("/jobs")
    public Page<JobSummary> jobs() {
        Fields given =
                call.query("user", "state", "queue", "node", "search", "flagged", "sort", "reverse", "limit", "cursor");
        JobQuery query = new JobQuery(
                given.text("user"),
                given.choice("state", JobPhase.class),
                given.text("queue"),
                given.text("node"),
                given.text("search"),
                given.flag("flagged"),
                given.choice("sort", JobQuery.ALL.sort()),
                given.flag("reverse"));
        return call.ask().jobs(query, given.paging());
    }

    @GET
    @Path("/jobs/{id}")
    public JobDetail job(@PathParam("id") String id) {
        call.query();
        return call.ask().job(id).orElseThrow(JobsResource::unknown);
    }

    @GET
    @Path("/jobs/{id}/usage")
    public RunUsage usage(@PathParam("id") String id) {
        Fields given = call.query("run", "since", "until", "limit", "cursor");
        return call.ask()
                .usage(id, given.text("run"), given.period(), given.paging())
                .orElseThrow(JobsResource::unknown);
    }

    private static Refusal unknown() {
        return Api.notFound(
                "No job or run that you may see has that id. Look for it with " + Api.ROOT + "/jobs?search=.");
    }
}
