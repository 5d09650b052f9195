package io.corewarden.console.pages;

import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.LoanSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.ask.Desk;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.pages.view.Address;
import io.corewarden.console.pages.view.Answer;
import io.corewarden.console.pages.view.Frame;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Pauses, exemptions and recalls. Each order has a form, which the page shows in a dialog and posts back. */
@Path("/controls")
public final class ControlPages {

    /** Tells {@code dialogs.js} what an answer holds: a {@code form}, a {@code problem}, or word that it is {@code done}. */
    private static final String PART = "Corewarden-Dialog";

    private static final List<Exemption.Scope> SCOPES = List.of(Exemption.Scope.values());

    private final Renderer renderer;
    private final Desk desk;

    ControlPages(Renderer renderer, Desk desk) {
        this.renderer = renderer;
        this.desk = desk;
    }

    @GET
    public Response controls() {
        return renderer.page((frame, ask) -> Templates.controls(
                frame,
                Answer.controls(frame.status()),
                ask.exemptions(frame.here().paging("exemptions", 25)),
                ask.interventions(Period.ALL, frame.here().paging("interventions", 25))));
    }

    @GET
    @Path("{order}")
    public Response form(String order) {
        return refusable(() -> Renderer.html(200, form(order, renderer.frame()))
                .header(PART, "form")
                .build());
    }

    private TemplateInstance form(String order, Frame frame) {
        if (!frame.maySteer()) {
            throw new RefusedException(RefusedException.Kind.FORBIDDEN, "Only an operator may do this.");
        }
        return switch (order) {
            case "pause" -> Templates.pauseForm();
            case "unpause" -> Templates.unpauseForm(frame);
            case "exempt" ->
                Templates.exemptForm(
                        frame, SCOPES.stream().map(Exemption.Scope::label).toList());
            case "end-exemption" -> Templates.endExemptionForm(frame);
            case "recall" -> Templates.recallForm(loan(desk.questions(frame.asker()), required(frame.here(), "loan")));
            default -> throw noSuchOrder();
        };
    }

    @POST
    @Path("{order}")
    @Consumes(MediaType.APPLICATION_FORM_URLENCODED)
    public Response give(String order, MultivaluedMap<String, String> fields) {
        return refusable(() -> {
            Intervention done = give(order, renderer.frame(), Renderer.address("", fields));
            return text(200, "done", "You " + done.describe() + ".");
        });
    }

    private Intervention give(String order, Frame frame, Address form) {
        Steering steering = desk.steering(frame.asker());
        String reason = form.getOr("reason", "");
        return switch (order) {
            case "pause" -> steering.pause(reason);
            case "unpause" -> steering.unpause(reason);
            case "exempt" ->
                steering.exempt(
                        scope(form),
                        required(form, "name"),
                        form.get("policy"),
                        frame.now().plus(length(form)),
                        reason);
            case "end-exemption" ->
                steering.endExemption(scope(form), required(form, "name"), form.get("policy"), reason);
            case "recall" -> steering.recall(required(form, "loan"), reason);
            default -> throw noSuchOrder();
        };
    }

    private static LoanSummary loan(Questions ask, String id) {
        String cursor = null;
        do {
            Page<LoanSummary> loans = ask.loans(new Paging(Paging.MAX_LIMIT, cursor));
            Optional<LoanSummary> found =
                    loans.items().stream().filter(loan -> loan.id().equals(id)).findFirst();
            if (found.isPresent()) {
                return found.get();
            }
            cursor = loans.next();
        } while (cursor != null);
        throw Renderer.notFound("That loan is over, so there is nothing to recall.");
    }

    private static Exemption.Scope scope(Address form) {
        return Optional.ofNullable(form.choice("scope", SCOPES, Exemption.Scope::label))
                .orElseThrow(() -> missing("scope"));
    }

    private static Duration length(Address form) {
        try {
            return Durations.parse(required(form, "length"));
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid("'" + Text.printable(required(form, "length"), 40)
                    + "' is no length of time. Write it like 90m, 8h or 7d.");
        }
    }

    private static String required(Address form, String name) {
        return Optional.ofNullable(form.get(name)).orElseThrow(() -> missing(name));
    }

    private static RefusedException missing(String name) {
        return RefusedException.invalid("The " + name + " is missing. Fill it in.");
    }

    private static RefusedException noSuchOrder() {
        return Renderer.notFound("There is no such control.");
    }

    private static Response refusable(Supplier<Response> answer) {
        try {
            return answer.get();
        } catch (RefusedException e) {
            return text(Renderer.status(e), "problem", String.valueOf(e.getMessage()));
        }
    }

    private static Response text(int status, String part, String text) {
        return Response.status(status)
                .type("text/plain; charset=UTF-8")
                .header(PART, part)
                .entity(Text.printable(text, 1_000))
                .build();
    }
}
