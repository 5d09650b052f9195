package io.corewarden.console.api;

import io.corewarden.bus.control.Exemption;
import io.corewarden.console.answer.ExemptionSummary;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.Page;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** What operators can do, and have done. Each change answers with its record. */
@Path(Api.ROOT)
@Produces(MediaType.APPLICATION_JSON)
public class SteeringResource {

    private static final String REASON = "reason";

    private final Call call;

    SteeringResource(Call call) {
        this.call = call;
    }

    @POST
    @Path("/pause")
    public Intervention pause(byte[] body) {
        return call.steer().pause(call.body(body, REASON).text(REASON, ""));
    }

    @POST
    @Path("/unpause")
    public Intervention unpause(byte[] body) {
        return call.steer().unpause(call.body(body, REASON).text(REASON, ""));
    }

    @GET
    @Path("/exemptions")
    public Page<ExemptionSummary> exemptions() {
        return call.ask().exemptions(call.query("limit", "cursor").paging());
    }

    @POST
    @Path("/exemptions")
    public Intervention exempt(byte[] body) {
        Fields given = call.body(body, "scope", "name", "policy", "until", "for", REASON);
        return call.steer()
                .exempt(
                        given.requiredChoice("scope", Exemption.Scope.class),
                        given.required("name"),
                        given.text("policy"),
                        given.end(),
                        given.text(REASON, ""));
    }

    @POST
    @Path("/exemptions/end")
    public Intervention endExemption(byte[] body) {
        Fields given = call.body(body, "scope", "name", "policy", REASON);
        return call.steer()
                .endExemption(
                        given.requiredChoice("scope", Exemption.Scope.class),
                        given.required("name"),
                        given.text("policy"),
                        given.text(REASON, ""));
    }

    @POST
    @Path("/loans/{id}/recall")
    public Intervention recall(@PathParam("id") String id, byte[] body) {
        return call.steer().recall(id, call.body(body, REASON).text(REASON, ""));
    }

    @GET
    @Path("/interventions")
    public Page<Intervention> interventions() {
        Fields given = call.query("since", "until", "limit", "cursor");
        return call.ask().interventions(given.period(), given.paging());
    }
}
