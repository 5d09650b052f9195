package io.corewarden.console.pages;

import io.corewarden.console.access.Visitor;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Desk;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.pages.view.Address;
import io.corewarden.console.pages.view.Frame;
import io.quarkus.qute.TemplateInstance;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Asks in the visitor's name, and answers with a page whatever happens. */
@Singleton
final class Renderer {

    private static final Logger LOG = Logger.getLogger(Renderer.class);

    private final Desk desk;
    private final Visitor visitor;
    private final UriInfo uri;

    Renderer(Desk desk, Visitor visitor, UriInfo uri) {
        this.desk = desk;
        this.visitor = visitor;
        this.uri = uri;
    }

    Response page(BiFunction<Frame, Questions, TemplateInstance> page) {
        Frame frame = null;
        try {
            frame = frame();
            return html(200, page.apply(frame, desk.questions(frame.asker()))).build();
        } catch (RefusedException e) {
            boolean passing = e.kind() == RefusedException.Kind.UNAVAILABLE;
            return problem(status(e), frame, heading(e), String.valueOf(e.getMessage()), passing);
        } catch (RuntimeException e) {
            LOG.error("A page of the console failed", e);
            return problem(
                    500,
                    null,
                    "Something went wrong",
                    "This is a fault in Corewarden. The server's log has the cause.",
                    true);
        }
    }

    Asker asker() {
        return visitor.caller().asker();
    }

    Frame frame() {
        Asker asker = asker();
        Address here = address(uri.getRequestUri().getRawPath(), uri.getQueryParameters());
        return new Frame(
                asker, visitor.caller().name(), here, desk.questions(asker).status());
    }

    static Address address(String path, Map<String, List<String>> parameters) {
        Map<String, String> first = new LinkedHashMap<>();
        parameters.forEach((name, values) -> first.put(name, values.isEmpty() ? "" : values.get(0)));
        return new Address(path, first);
    }

    static Response.ResponseBuilder html(int status, TemplateInstance template) {
        return Response.status(status)
                .type("text/html; charset=UTF-8")
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .entity(template.render());
    }

    /** The location stays relative, so that it holds behind a proxy. */
    static Response seeOther(String path) {
        return Response.status(Response.Status.SEE_OTHER)
                .header(HttpHeaders.LOCATION, path)
                .build();
    }

    static RefusedException notFound(String message) {
        return new RefusedException(RefusedException.Kind.NOT_FOUND, message);
    }

    static int status(RefusedException refusal) {
        return switch (refusal.kind()) {
            case INVALID -> 400;
            case FORBIDDEN -> 403;
            case NOT_FOUND -> 404;
            case CONFLICT -> 409;
            case UNAVAILABLE -> 503;
        };
    }

    private static String heading(RefusedException refusal) {
        return switch (refusal.kind()) {
            case INVALID, CONFLICT -> "This address is not right";
            case FORBIDDEN -> "Your role may not see this";
            case NOT_FOUND -> "Not found";
            case UNAVAILABLE -> "This cannot be shown now";
        };
    }

    private static Response problem(int status, @Nullable Frame frame, String heading, String text, boolean passing) {
        return html(
                        status,
                        frame == null
                                ? Templates.failure(heading, text)
                                : Templates.problem(frame, heading, text, passing))
                .build();
    }
}
