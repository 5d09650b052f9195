package io.corewarden.server.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.Message;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.index.MemoryShelf;
import io.corewarden.console.index.Past;
import io.corewarden.console.live.Limits;
import io.corewarden.console.live.ListingLog;
import io.corewarden.console.live.Present;
import io.corewarden.console.live.Survey;
import io.corewarden.console.model.Link;
import io.corewarden.console.model.Model;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ScrapeTest {

    private final Scrape scrape = new Scrape("lab");

    private List<String> series() {
        return scrape.families().stream()
                .flatMap(family -> family.samples.stream())
                .map(sample -> sample.name + sample.labelValues + " " + sample.value)
                .toList();
    }

    private void readConsole(Optional<String> trouble) {
        Present present = new Present(Limits.forThisHeap(), ListingLog.NONE);
        Link link = new Fed(true, true, trouble, 0, Survey.NOTHING);
        Model model = new Model("lab", present, new Past(new MemoryShelf()), link, Clock.systemUTC());
        scrape.role("console", () -> ConsoleMetrics.read(model, scrape));
    }

    @Test
    void aRoleThatCannotBeReadIsNotReadyAndTheOthersAreStillServed() {
        scrape.role("console", () -> {
            throw new RefusedException(RefusedException.Kind.UNAVAILABLE, "The index cannot be used.");
        });
        scrape.role("executor", () -> true);

        assertThat(series())
                .containsExactly("corewarden_role_ready[lab, console] 0.0", "corewarden_role_ready[lab, executor] 1.0");
    }

    @Test
    void aConsoleGivesTheTotalsThatItKnows() {
        readConsole(Optional.empty());

        assertThat(series())
                .contains("corewarden_role_ready[lab, console] 1.0", "corewarden_cluster_jobs[lab, running] 0.0")
                .noneMatch(line -> line.startsWith("corewarden_cluster_cpus[lab, used]"));
    }

    @Test
    void aConsoleThatHasLostTheBusIsNotReadyAndGivesNoOldTotals() {
        readConsole(Optional.of("The console cannot read the bus."));

        assertThat(series()).containsExactly("corewarden_role_ready[lab, console] 0.0");
    }

    private record Fed(
            boolean knowsPresent, boolean knowsPast, Optional<String> trouble, long unreadable, Survey survey)
            implements Link {

        @Override
        public void write(List<Message> messages) {
            throw new AssertionError("a scrape writes nothing");
        }
    }
}
