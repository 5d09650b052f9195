package io.corewarden.server.history;

import static io.corewarden.server.bus.Clients.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import io.corewarden.bus.state.StateChange;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.Intervention;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.ask.Asker;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.messaging.LiveDesk;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.Topics;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.Extension.class)
class LiveDeskTest {
    private static final Asker CAROL = new Asker("carol", Asker.Role.OPERATOR);
    private static final Paging PAGE = Paging.first(10);

    @TempDir
    Path directory;

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(2)).untilAsserted(assertion);
    }

    private static Questions loaded(LiveDesk desk) {
        Questions questions = desk.questions(CAROL);
        eventually(() -> assertThat(questions.status().loading()).isFalse());
        return questions;
    }

    @Test
    void itFollowsTheBusAndAfterARestartKnowsWhatTheTopicsStillKeep(SharedBroker shared) throws Exception {
        BusAddress bus = shared.withTopics("desk");
        send(bus, Happenings.of("desk"));
        try (LiveDesk desk = LiveDesk.start(bus, directory, Clock.systemUTC())) {
            Questions questions = loaded(desk);
            assertThat(questions.job("1").orElseThrow().job().load()).isNotNull();
            assertThat(questions.status().stages().get(0).detail()).contains("unreadable");

            desk.steering(CAROL).pause("an upgrade");
            send(bus, new StateChange.JobGone("1").toMessage());
            eventually(() -> {
                assertThat(questions.status().paused()).isNotNull();
                assertThat(questions.job("1").orElseThrow().job().state()).isEqualTo(JobPhase.ENDED);
            });
            desk.steering(CAROL).unpause("");
        }
        try (BusAdmin admin = BusAdmin.open(bus)) {
            TopicPartition decisions = new TopicPartition(bus.name(Topic.DECISIONS), 0);
            admin.ask(kafka -> kafka.deleteRecords(Map.of(decisions, RecordsToDelete.beforeOffset(2)))
                    .all());
        }

        try (LiveDesk desk = LiveDesk.start(bus, directory, Clock.systemUTC())) {
            Questions questions = loaded(desk);
            assertThat(questions
                            .usage("1", null, Period.ALL, PAGE)
                            .orElseThrow()
                            .nodes()
                            .items())
                    .hasSize(1);
            assertThat(questions.shares(null, Period.ALL, PAGE).items()).hasSize(1);
            assertThat(questions.interventions(Period.ALL, PAGE).items())
                    .extracting(Intervention::kind)
                    .containsExactly(Intervention.Kind.UNPAUSE, Intervention.Kind.PAUSE);
            eventually(() -> assertThat(
                            questions.decisions(DecisionQuery.ALL, PAGE).items())
                    .extracting(DecisionSummary::id)
                    .isEmpty());
        }
    }

    @Test
    void itSaysWhenItCannotReadTheBusAndRecovers(SharedBroker shared) {
        try (LiveDesk desk = LiveDesk.start(shared.address("late"), directory, Clock.systemUTC())) {
            Questions questions = desk.questions(CAROL);
            eventually(() ->
                    assertThat(questions.status().stages().get(0).detail()).contains("cannot read the bus"));

            shared.withTopics("late");

            eventually(() ->
                    assertThat(loaded(desk).status().stages().get(0).health()).isEqualTo(Health.OK));
        }
    }

    @Test
    void aSiteCanKeepDecisionsLongerAndTheirRoomGrowsWithThat(SharedBroker shared) {
        BusAddress bus = shared.withTopics("kept");

        Topics.keepDecisions(bus, Duration.ofDays(900));

        try (BusAdmin admin = BusAdmin.open(bus)) {
            for (Topic topic : List.of(Topic.DECISIONS, Topic.OUTCOMES, Topic.INTERVENTIONS)) {
                ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, bus.name(topic));
                eventually(() -> {
                    Config config = admin.ask(kafka ->
                            kafka.describeConfigs(List.of(resource)).values().get(resource));
                    assertThat(config.get("retention.ms").value()).isEqualTo("77760000000");
                    assertThat(Long.parseLong(config.get("retention.bytes").value()))
                            .isGreaterThan(9 * Long.parseLong(topic.config().get("retention.bytes")));
                });
            }
        }
    }
}
