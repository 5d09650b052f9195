package io.corewarden.console.pages;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.Result;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.pages.view.Address;
import io.corewarden.console.pages.view.Answer;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.EnumSet;
import java.util.List;

/** What did it do, or would it have done? */
@Path("/decisions")
public final class DecisionPages {

    private static final List<Action> ACTIONS = List.copyOf(EnumSet.complementOf(EnumSet.of(Action.UNKNOWN)));
    private static final List<Result> RESULTS = List.copyOf(EnumSet.complementOf(EnumSet.of(Result.UNKNOWN)));
    private static final List<Mode> MODES = List.of(Mode.values());
    private static final List<String> FILTERS =
            List.of("since", "job", "user", "node", "policy", "code", "action", "mode", "result");
    private static final Menus MENUS = new Menus(
            List.of("1h", "24h", "7d", "30d"),
            ACTIONS.stream().map(Action::label).toList(),
            MODES.stream().map(Mode::label).toList(),
            RESULTS.stream().map(Result::label).toList());

    /** What the filters offer. */
    public record Menus(List<String> spans, List<String> actions, List<String> modes, List<String> results) {}

    private final Renderer renderer;

    DecisionPages(Renderer renderer) {
        this.renderer = renderer;
    }

    @GET
    public Response decisions() {
        return renderer.page((frame, ask) -> {
            Address here = frame.here();
            DecisionQuery query = new DecisionQuery(
                    here.period(frame.now(), "all"),
                    here.get("job"),
                    here.get("user"),
                    here.get("node"),
                    here.get("policy"),
                    here.get("code"),
                    here.choice("action", ACTIONS, Action::label),
                    here.choice("mode", MODES, Mode::label),
                    here.choice("result", RESULTS, Result::label));
            Page<DecisionSummary> shown = ask.decisions(query, here.paging("decisions", Paging.DEFAULT_LIMIT));
            Page<DecisionSummary> newest = here.isPast("decisions") ? ask.decisions(query, Paging.first(1)) : shown;
            Answer answer = Answer.decisions(frame, newest.items(), newest.next() == null);
            return Templates.decisions(frame, answer, shown, MENUS, csv(here));
        });
    }

    @GET
    @Path("{id}")
    public Response decision(String id) {
        return renderer.page((frame, ask) -> {
            DecisionSummary decision = ask.decision(id)
                    .orElseThrow(
                            () -> Renderer.notFound("There is no decision " + id + ". It may be too old to be kept."));
            return Templates.decision(frame, Answer.decision(decision), decision);
        });
    }

    private static String csv(Address here) {
        Address csv = Address.of("/api/v1/decisions.csv");
        for (String filter : FILTERS) {
            csv = csv.with(filter, here.get(filter));
        }
        return ("all".equals(here.get("since")) ? csv.with("since", null) : csv).url();
    }
}
