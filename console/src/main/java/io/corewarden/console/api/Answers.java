package io.corewarden.console.api;

import io.corewarden.bus.json.Json;
import io.corewarden.console.access.Problem;
import io.corewarden.console.access.Refusal;
import io.corewarden.console.ask.RefusedException;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Gives what leaves the API its form: records as the bus and the commands spell them, and errors in one shape. */
public class Answers {

    private static final Logger LOG = System.getLogger(Answers.class.getName());

    @ServerResponseFilter
    public void spell(HttpServerRequest request, ContainerResponseContext response) {
        if (Api.covers(request.path()) && response.getEntity() instanceof Record answer) {
            response.setEntity(Json.bytes(answer), null, MediaType.APPLICATION_JSON_TYPE);
        }
    }

    /** The pages show their own errors, so outside the API this sees only requests that fit no page. */
    @ServerExceptionMapper
    public Response explain(Exception failure) {
        Problem problem = problemOf(failure);
        return Response.status(problem.status())
                .type(Problem.MEDIA_TYPE)
                .entity(Json.bytes(problem))
                .build();
    }

    private static Problem problemOf(Exception failure) {
        if (failure instanceof Refusal refusal) {
            return refusal.problem();
        }
        if (failure instanceof RefusedException refused) {
            return problemOf(refused);
        }
        if (failure instanceof IOException) {
            return new Problem(400, "invalid", "The request broke off, or came too slowly. Send it again.");
        }
        String see = " " + Api.ROOT + "/openapi.json describes every route.";
        return switch (failure instanceof WebApplicationException web
                ? web.getResponse().getStatus()
                : 500) {
            case 400, 415 -> new Problem(400, "invalid", "The request cannot be read." + see);
            case 404 -> new Problem(404, "not-found", "There is no such route." + see);
            case 405 -> new Problem(405, "wrong-method", "This route does not take that method." + see);
            case 406 -> new Problem(406, "not-acceptable", "This route has no such form. Leave out the Accept header.");
            default -> {
                LOG.log(Level.ERROR, "The console failed to answer a request.", failure);
                yield new Problem(500, "internal", "The server failed. Its log has the cause; please report that.");
            }
        };
    }

    private static Problem problemOf(RefusedException refused) {
        String detail = String.valueOf(refused.getMessage());
        return switch (refused.kind()) {
            case INVALID -> new Problem(400, "invalid", detail);
            case FORBIDDEN -> new Problem(403, "forbidden", detail);
            case NOT_FOUND -> new Problem(404, "not-found", detail);
            case CONFLICT -> new Problem(409, "conflict", detail);
            case UNAVAILABLE -> new Problem(503, "unavailable", detail);
        };
    }
}
