package io.corewarden.console.pages;

import io.corewarden.console.answer.JobDetail;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.RunUsage;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.pages.view.Address;
import io.corewarden.console.pages.view.Answer;
import io.corewarden.console.pages.view.Order;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;

/** The jobs, and what happened to one. */
@Path("/jobs")
public final class JobPages {

    private static final List<JobPhase> LISTED = List.copyOf(EnumSet.complementOf(EnumSet.of(JobPhase.ENDED)));

    private final Renderer renderer;

    JobPages(Renderer renderer) {
        this.renderer = renderer;
    }

    @GET
    public Response jobs() {
        return renderer.page((frame, ask) -> {
            JobQuery query = query(frame.here());
            Page<JobSummary> jobs = ask.jobs(query, frame.here().paging("jobs", Paging.DEFAULT_LIMIT));
            return Templates.jobs(
                    frame,
                    Answer.listing(frame, Objects.requireNonNull(jobs.total()), "job"),
                    jobs,
                    new Order(frame.here(), query.sort().label(), query.reverse()),
                    LISTED.stream().map(JobPhase::label).toList());
        });
    }

    @GET
    @Path("{id}")
    public Response job(String id) {
        return renderer.page((frame, ask) -> {
            Address here = frame.here();
            JobDetail detail = ask.job(id)
                    .orElseThrow(() -> Renderer.notFound(
                            frame.seesAll()
                                    ? "The scheduler lists no job " + id + ", and none is remembered."
                                    : "You have no job " + id + "."));
            RunUsage usage = ask.usage(
                            detail.job().id(),
                            here.get("run"),
                            here.period(frame.now(), "all"),
                            here.paging("usage", 6))
                    .orElse(null);
            return Templates.job(frame, Answer.job(detail), detail.job(), detail, usage);
        });
    }

    static JobQuery query(Address here) {
        return new JobQuery(
                here.get("user"),
                here.choice("state", LISTED, JobPhase::label),
                here.get("queue"),
                here.get("node"),
                here.get("search"),
                here.flag("flagged"),
                Order.chosen(here, JobQuery.Sort.values(), JobQuery.Sort.ID),
                here.flag("reverse"));
    }
}
