package io.corewarden.console.index;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Loan;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.text.NodeNames;
import io.corewarden.console.answer.Result;
import io.corewarden.console.ask.DecisionQuery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lists that a decision is filed in, one for each thing that it can be found by. Each is a prefix of keys. */
public final class Facets {
    private final List<String> lists = new ArrayList<>();

    private Facets() {}

    /** Whether the query's filters pass the decision, its period and result aside. */
    public static boolean match(DecisionQuery query, Decision decision) {
        List<String> wanted = of(query);
        if (query.result() != null) {
            wanted.remove(of(query.result()));
        }
        return of(decision).containsAll(wanted);
    }

    /** The jobs that a decision is about besides its subject. A loan's notices go to each victim apart. */
    public static List<Subject> victimsOf(Action action, @Nullable Loan loan) {
        return loan == null || action.onlyTells() ? List.of() : loan.victims();
    }

    static List<String> of(Decision decision) {
        Facets facets = new Facets().about(decision.subject());
        victimsOf(decision.action(), decision.loan()).forEach(facets::about);
        if (decision.loan() != null) {
            facets.node(decision.loan().node());
        }
        if (decision.subject().nodeGroup() != null && decision.evidence().get("nodes") instanceof List<?> members) {
            members.forEach(member -> facets.node(String.valueOf(member)));
        }
        return facets.add("code", decision.code())
                .add("action", decision.action().label())
                .add("policy", decision.policy())
                .add("mode", decision.mode().label())
                .lists;
    }

    /** From the list that is likely to be shortest. */
    static List<String> of(DecisionQuery query) {
        return new Facets()
                .add("job", query.job())
                .node(query.node())
                .add("user", query.user())
                .add("result", query.result() == null ? null : query.result().label())
                .add("code", query.code())
                .add("action", query.action() == null ? null : query.action().label())
                .add("policy", query.policy())
                .add("mode", query.mode() == null ? null : query.mode().label())
                .lists;
    }

    static String of(Result result) {
        return list("result", result.label());
    }

    private Facets about(Subject subject) {
        return add("job", subject.job()).add("user", subject.user()).node(subject.node());
    }

    private Facets node(@Nullable String node) {
        return add("node", node == null ? null : NodeNames.canonical(node));
    }

    private Facets add(String facet, @Nullable String value) {
        if (value != null) {
            lists.add(list(facet, value));
        }
        return this;
    }

    private static String list(String facet, String value) {
        return Keys.of("f", facet, value);
    }
}
