package io.corewarden.engine.finding;

import io.corewarden.api.Finding;
import io.corewarden.api.Findings;
import io.corewarden.api.JobRun;
import io.corewarden.api.Node;
import io.corewarden.api.RunLoad;
import io.corewarden.api.StrayLoad;
import io.corewarden.bus.decision.Subject;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one policy reported in one tick: the weightiest finding about each subject. */
public final class Reports implements Findings {

    private final Map<String, Report> bySubject = new LinkedHashMap<>();

    @Override
    public Finding about(RunLoad load, String code) {
        JobRun run = load.run();
        return measured(new Subject(run.id(), run.run(), run.user(), load.node().name()), load.node(), code);
    }

    @Override
    public Finding about(JobRun run, String code) {
        List<String> nodes = run.nodes();
        Subject subject = new Subject(run.id(), run.run(), run.user(), nodes.size() == 1 ? nodes.get(0) : null);
        return new Draft(subject, null, code, this::add);
    }

    @Override
    public Finding about(StrayLoad stray, String code) {
        return measured(new Subject(null, null, stray.user(), stray.node().name()), stray.node(), code);
    }

    @Override
    public Finding about(Node node, String code) {
        return new Draft(new Subject(null, null, null, node.name()), null, code, this::add);
    }

    private Finding measured(Subject subject, Node node, String code) {
        return new Draft(subject, Span.of(node.load().orElseThrow()), code, this::add);
    }

    private void add(Report report) {
        bySubject.merge(Report.key(report.subject()), report, (first, later) -> later.outweighs(first) ? later : first);
    }

    public Collection<Report> all() {
        return bySubject.values();
    }

    public boolean mentions(Subject subject) {
        return bySubject.containsKey(Report.key(subject));
    }
}
