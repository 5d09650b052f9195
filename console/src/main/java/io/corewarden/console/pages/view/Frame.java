package io.corewarden.console.pages.view;

import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.Status;
import io.corewarden.console.ask.Asker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** What every page shows or needs: who looks, where they are, and how the cluster stands. */
public record Frame(Asker asker, String visitor, Address here, Status status) {

    /** One entry of the menu. */
    public record Tab(String label, String path, boolean current) {}

    public List<Tab> tabs() {
        return seesAll()
                ? List.of(
                        tab("Overview", "/"),
                        tab("Shares", "/shares"),
                        tab("Jobs", "/jobs"),
                        tab("Nodes", "/nodes"),
                        tab("Decisions", "/decisions"),
                        tab("Controls", "/controls"))
                : List.of(tab("Jobs", "/jobs"), tab("Shares", "/shares"), tab("Decisions", "/decisions"));
    }

    private Tab tab(String label, String path) {
        String page = here.path().replaceFirst("^/users", "/shares");
        return new Tab(label, path, page.equals(path) || page.startsWith(path + "/"));
    }

    public boolean maySteer() {
        return asker.maySteer();
    }

    public boolean seesAll() {
        return asker.seesAll();
    }

    /** Until the scheduler has been listed, a count of none would be a guess. */
    public boolean listed() {
        return status.nodes().total() > 0;
    }

    /** Unless the engine is judging, having no findings says nothing of the cluster. */
    public boolean judging() {
        return status.mode() != null
                && status.standingDown() == null
                && status.stages().stream()
                        .noneMatch(stage -> stage.name().equals("engine") && stage.health() == Health.DOWN);
    }

    public Instant now() {
        return status.asOf();
    }

    /** How far a time lies from now, in either direction. */
    public String distance(Instant time) {
        return Say.duration(Duration.between(time, now()).abs());
    }

    /** How far back a page's charts can reach, {@code usual} among them. */
    public List<String> spans(String usual) {
        return Stream.of("15m", "1h", "6h", "24h", "7d", usual).distinct().toList();
    }

    public List<String> policies() {
        return status.policies().stream().map(Status.PolicyMode::name).toList();
    }
}
