package io.corewarden.server.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.state.Job;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.Steering;
import io.corewarden.console.index.Facets;
import io.corewarden.console.index.MemoryShelf;
import io.corewarden.console.index.OutcomeIds;
import io.corewarden.console.index.Past;
import io.corewarden.console.live.Limits;
import io.corewarden.console.live.ListingLog;
import io.corewarden.console.live.Present;
import io.corewarden.console.live.Reading;
import io.corewarden.console.live.Survey;
import io.corewarden.console.messaging.OrderWriter;
import io.corewarden.console.messaging.Surveyor;
import io.corewarden.console.model.Link;
import io.corewarden.console.model.Model;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.bus.TopicReader;
import io.corewarden.server.config.Site;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The console's model for one command, fed once from the bus with no more than that command needs. */
public final class Look {
    private final BusAddress bus;
    private final Duration usageWindow;
    private final PassedOver passedOver;
    private final Consumer<String> notes;
    private final Past past = new Past(new MemoryShelf());
    private final Present present = new Present(Limits.forThisHeap(), new OneJob());
    private final Model model;
    private final SortedSet<String> jobsMeant = new TreeSet<>();
    private @Nullable String job;
    private Survey survey = Survey.NOTHING;

    private Look(Site site, Consumer<String> notes) {
        this.bus = Bus.connect(site);
        this.usageWindow = site.usage().window();
        this.notes = notes;
        this.passedOver = new PassedOver(notes);
        this.model = new Model(site.cluster(), present, past, new BusLink(), Clock.systemUTC());
    }

    /** Knows nothing yet, which is enough to pause. {@code notes} hears of what had to be left out. */
    public static Look at(Site site, Consumer<String> notes) {
        return new Look(site, notes);
    }

    /** Reads the pause, the exemptions and what the engine tells. */
    public Look withOrders() {
        readTables(Topic.CONTROL, Topic.ENGINE_STATE);
        return this;
    }

    /** Reads all of the present. */
    public Look withCluster() {
        readTables(Topic.CONTROL, Topic.ENGINE_STATE, Topic.CLUSTER_STATE);
        Instant usageSince = Instant.now().minus(Reading.freshFor(usageWindow));
        Instant sharesSince = Instant.now().minus(Present.SHARES_FRESH_FOR);
        try (TopicReader reader = TopicReader.open(bus, Topic.NODE_USAGE, Topic.SHARES)) {
            reader.seek(usageSince.isBefore(sharesSince) ? usageSince : sharesSince);
            reader.readToEnd(passedOver.guarding(entry -> {
                if (entry.message().topic() == Topic.SHARES || entry.appended().isAfter(usageSince)) {
                    present.accept(entry.message(), entry.appended());
                }
            }));
        }
        if (present.limitsReached().isPresent()) {
            notes.accept("some of the cluster is left out, for lack of memory. Raise -Xmx in COREWARDEN_JAVA_OPTS.");
        }
        return this;
    }

    /** Asks when the agents and the aggregator last wrote. */
    public Look withSurvey() {
        try (Surveyor surveyor = new Surveyor(bus)) {
            survey = surveyor.survey();
            return this;
        } catch (KafkaException e) {
            throw Failures.explain(bus, e);
        }
    }

    /** Reads the present, and all that was decided about one job. Returns the ids that {@code given} may stand for. */
    public SortedSet<String> readAbout(String given) {
        job = given;
        withCluster();
        present.listing().jobs().forEach(listed -> isMeant(listed.job().id()));
        Set<String> decided = new HashSet<>();
        try (TopicReader reader = TopicReader.open(bus, Topic.DECISIONS)) {
            reader.readToEnd(passedOver.guarding(entry -> {
                if (mentions(entry.message(), given) && isAboutJob(Decision.read(entry.message()))) {
                    decided.add(entry.message().key());
                    past.accept(entry.message(), entry.appended(), entry.offset());
                }
            }));
        }
        try (TopicReader reader = TopicReader.open(bus, Topic.OUTCOMES, Topic.INTERVENTIONS)) {
            reader.readToEnd(passedOver.guarding(entry -> {
                Message message = entry.message();
                if (decided.contains(OutcomeIds.decisionOf(message.key()))
                        || jobsMeant.stream().anyMatch(id -> mentions(message, '"' + id + '"'))) {
                    past.accept(message, entry.appended(), entry.offset());
                }
            }));
        }
        return jobsMeant.contains(given) ? new TreeSet<>(Set.of(given)) : jobsMeant;
    }

    /** Whoever can read the services' credential can read the topics, so there is nothing to hide from them. */
    public Questions questions() {
        return model.questions(new Asker("", Asker.Role.VIEWER));
    }

    public Steering steering(String operator) {
        return model.steering(new Asker(operator, Asker.Role.OPERATOR));
    }

    private void readTables(Topic... tables) {
        try (TopicReader reader = TopicReader.open(bus, tables)) {
            reader.readToEnd(passedOver.guarding(entry -> present.accept(entry.message(), entry.appended())));
        }
    }

    private boolean isAboutJob(Decision decision) {
        List<Subject> victims = Facets.victimsOf(decision.action(), decision.loan());
        return Stream.concat(Stream.of(decision.subject()), victims.stream()).anyMatch(part -> isMeant(part.job()));
    }

    /** PBS puts its server's name after the number, and nobody types that. */
    private boolean isMeant(@Nullable String id) {
        String given = job;
        boolean meant = id != null
                && given != null
                && (id.equals(given)
                        || (id.startsWith(given + ".")
                                && !id.substring(given.length() + 1).matches("[\\d-]+")));
        if (meant) {
            jobsMeant.add(id);
        }
        return meant;
    }

    /** Far quicker than reading the record, and most records do not. */
    private static boolean mentions(Message message, String text) {
        return message.value() != null && new String(message.value(), UTF_8).contains(text);
    }

    /** The listing's topic shows a job that has ended until Kafka compacts it. */
    private final class OneJob implements ListingLog {
        @Override
        public void ended(Job listed, Instant time) {
            if (isMeant(listed.id())) {
                past.listings().ended(listed, time);
            }
        }
    }

    private final class BusLink implements Link {
        @Override
        public boolean knowsPresent() {
            return true;
        }

        @Override
        public boolean knowsPast() {
            return true;
        }

        @Override
        public Optional<String> trouble() {
            return Optional.empty();
        }

        @Override
        public long unreadable() {
            return passedOver.count();
        }

        @Override
        public Survey survey() {
            return survey;
        }

        @Override
        public void write(List<Message> messages) {
            OrderWriter.write(bus, messages);
        }
    }
}
