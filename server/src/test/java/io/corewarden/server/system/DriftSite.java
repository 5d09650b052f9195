package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.json.Json;
import io.corewarden.engine.view.Past;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.Enrolment;
import io.corewarden.server.broker.SecretFiles;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.testing.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The packaged server beside a lab, judging capacity alone, in seconds and with repair on. */
final class DriftSite implements AutoCloseable {

    private static final String SETTINGS = """
            scheduler: %1$s
            bus: {listen: "%2$s", partitions: 1}
            usage: {window: 2s, roll-up: 4s}
            executor:
              poll-interval: 1s
              %1$s: {bin-dir: "%3$s"}
            policies:
              capacity:
                mode: enforce
                repair: true
                settle: 2s
                steps: [{after: 0s, do: notify}]
                clear-after: 1s
              overuse: {mode: off}
              stray: {mode: off}
            """;

    private final LocalSite site;
    private final Path configuration;
    private final BusAddress bus;
    private int seen;

    DriftSite(Path directory, String scheduler, Lab lab) throws IOException {
        site = new LocalSite(directory);
        configuration = site.configure(SETTINGS.formatted(scheduler, Endpoint.freeOnLoopback(), lab.binDirectory()));
        try {
            site.start("server", "broker,aggregator,engine,executor").awaitText("The engine is judging");
            bus = Bus.connect(Site.read(configuration, Host.current()));
        } catch (RuntimeException | AssertionError e) {
            site.close();
            throw e;
        }
    }

    /** The real agent, measuring this machine under the node's name. */
    void startAgent(String node) throws IOException {
        Path credential = configuration.resolveSibling(node + ".credential");
        SecretFiles.create(
                credential,
                Enrolment.enroll(Site.read(configuration, Host.current()), ClientRole.AGENT, node)
                        .toFileText());
        site.adopt(Program.start("agent", "agent", "--credential=" + credential, "--interval=1s", "--metrics=off"));
    }

    /** Waits for the next decision, which must be this one, and until it has been applied. */
    Decision next(Action action, String code) {
        Decision decision = LocalSite.eventually()
                .until(() -> LocalSite.read(bus, Topic.DECISIONS, Decision.class), all -> all.size() > seen)
                .get(seen++);
        System.out.println("SEEN " + decision.action().label() + " " + decision.code() + ": " + decision.reason()
                + (decision.advice() == null ? "" : " | " + decision.advice()));
        assertThat(decision.action().label() + " " + decision.code()).isEqualTo(action.label() + " " + code);
        Outcome outcome = LocalSite.eventually()
                .until(
                        () -> LocalSite.read(bus, Topic.OUTCOMES, Outcome.class).stream()
                                .filter(each -> each.decision().equals(decision.id()))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(outcome.status()).as(outcome.detail()).isEqualTo(Outcome.Status.APPLIED);
        return decision;
    }

    /** Waits until the engine's state shows that it has seen the node in touch, with this count. */
    void awaitPast(String node, int cpus) {
        LocalSite.eventually().until(() -> {
            boolean shown = false;
            for (Message message : TopicReader.readAll(bus, Topic.ENGINE_STATE)) {
                if (message.key().equals("past/" + node) && message.value() != null) {
                    Past past = Json.read(message, Past.class);
                    shown = past.inTouch() && past.listed().cpus() == cpus;
                }
            }
            return shown;
        });
    }

    @Override
    public void close() {
        site.close();
    }
}
