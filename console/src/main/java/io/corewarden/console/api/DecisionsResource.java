package io.corewarden.console.api;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.Result;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.Questions;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.stream.Stream;

/** What did it do, or would it have done? */
@Path(Api.ROOT)
@Produces(MediaType.APPLICATION_JSON)
public class DecisionsResource {

    private final Call call;

    DecisionsResource(Call call) {
        this.call = call;
    }

    @GET
    @Path("/decisions")
    public Page<DecisionSummary> decisions() {
        Fields given = call.query(filtersAnd("limit", "cursor"));
        return call.ask().decisions(query(given), given.paging());
    }

    @GET
    @Path("/decisions/{id}")
    public DecisionSummary decision(@PathParam("id") String id) {
        call.query();
        return call.ask()
                .decision(id)
                .orElseThrow(() -> Api.notFound(
                        "No decision that you may see has that id. " + Api.ROOT + "/decisions lists those kept."));
    }

    @GET
    @Path("/decisions.csv")
    @Produces(DecisionsCsv.MEDIA_TYPE)
    public Response export(HttpServerRequest request) {
        DecisionQuery query = query(call.query(filtersAnd()));
        Questions questions = call.ask();
        DecisionsCsv csv = new DecisionsCsv(paging -> questions.decisions(query, paging));
        StreamingOutput rows = out -> csv.writeOrBreakOff(out, request.connection());
        return Response.ok(rows, DecisionsCsv.MEDIA_TYPE)
                .header("Content-Disposition", "attachment; filename=\"decisions.csv\"")
                .build();
    }

    private static String[] filtersAnd(String... more) {
        return Stream.concat(
                        Stream.of(
                                "since", "until", "job", "user", "node", "policy", "code", "action", "mode", "result"),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    private static DecisionQuery query(Fields given) {
        return new DecisionQuery(
                given.period(),
                given.text("job"),
                given.text("user"),
                given.text("node"),
                given.text("policy"),
                given.text("code"),
                given.choice("action", Action.class),
                given.choice("mode", Mode.class),
                given.choice("result", Result.class));
    }
}
