package io.corewarden.engine.rules;

import io.corewarden.api.ClusterView;
import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.bus.decision.Action;
import java.util.Collection;
import java.util.List;

/** What a rule is about: jobs, users or nodes. */
interface Subjects<S> {

    /** What a condition calls one of them. */
    String word();

    List<Fact<S>> facts();

    /** The steps that make sense against one. */
    List<Action> actions();

    /** Those to be judged. With {@code measuring}, it may leave out any whose ladder stands still by itself. */
    Collection<S> in(ClusterView view, boolean measuring);

    /** Whether all of it was measured. A sum with a part missing would pass for a small one. */
    boolean isMeasured(S subject);

    Finding about(S subject, boolean measuring, Findings findings, String code);
}
