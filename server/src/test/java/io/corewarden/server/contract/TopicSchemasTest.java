package io.corewarden.server.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Outcome;
import io.corewarden.bus.proposal.Proposal;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.bus.usage.UserUsage;
import io.corewarden.simulator.SimulatedCluster;
import io.corewarden.simulator.Workload;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TopicSchemasTest {

    private static final Map<Topic, Class<?>> RECORDS = Map.of(
            Topic.DECISIONS, Decision.class,
            Topic.OUTCOMES, Outcome.class,
            Topic.NODE_USAGE, NodeUsage.class,
            Topic.JOB_USAGE, JobUsage.class,
            Topic.USER_USAGE, UserUsage.class,
            Topic.PROPOSALS, Proposal.class);

    static List<Topic> publicTopics() {
        return Arrays.stream(Topic.values()).filter(Topic::isPublic).toList();
    }

    @Test
    void theAsyncApiDocumentHasThePublicTopicsAndNoOthers() {
        assertThat(Schemas.named("asyncapi.yaml").path("channels").findValuesAsText("address"))
                .containsExactlyInAnyOrderElementsOf(publicTopics().stream()
                        .map(topic -> topic.nameIn("{cluster}"))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("publicTopics")
    void aSchemaHasEachFieldOfItsRecordAndRequiresThoseThatAreAlwaysThere(Topic topic) {
        JsonNode schema = Schemas.payloadOf(topic);
        assertDescribes(schema, schema, RECORDS.get(topic), topic == Topic.PROPOSALS);
    }

    private static void assertDescribes(JsonNode file, JsonNode node, Type type, boolean proposed) {
        JsonNode schema = Schemas.resolve(file, node);
        if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
            assertDescribes(file, schema.required("items"), generic.getActualTypeArguments()[0], proposed);
        } else if (type instanceof Class<?> record && record.isRecord()) {
            // Only the engine forms groups of nodes.
            List<RecordComponent> fields = Arrays.stream(record.getRecordComponents())
                    .filter(field -> !(proposed && field.getName().equals("nodeGroup")))
                    .toList();
            assertThat(schema.path("properties").fieldNames())
                    .toIterable()
                    .containsExactlyInAnyOrderElementsOf(
                            fields.stream().map(RecordComponent::getName).toList());
            assertThat(schema.path("required"))
                    .extracting(JsonNode::asText)
                    .containsExactlyInAnyOrderElementsOf(fields.stream()
                            .filter(field -> !field.getAnnotatedType().isAnnotationPresent(Nullable.class))
                            .map(RecordComponent::getName)
                            .toList());
            fields.forEach(field -> assertDescribes(
                    file, schema.get("properties").get(field.getName()), field.getGenericType(), proposed));
        }
    }

    @Test
    void whatTheServicesPublishIsAsDescribed() throws IOException {
        SimulatedCluster cluster =
                new SimulatedCluster("""
                        policies:
                          overuse: {mode: enforce, steps: [{after: 30s, do: notify}, {after: 1m, do: suspend, for: 1m}]}
                          fair-share: {mode: enforce, min-run: 10s}
                        """).withNode("n1", 2, 1).withNode("n2", 2, 1);
        cluster.submit("alice", 1, Workload.ranks(4));
        cluster.submit("bob", 1, Workload.ranks(1));
        cluster.submit("bob", 1, Workload.ranks(1));
        cluster.submit("bob", 1, Workload.ranks(1));
        cluster.runStray("n2", "mallory", Workload.ranks(1));
        cluster.advance(Duration.ofMinutes(1));
        cluster.submit("carol", 1, Workload.ranks(1));
        cluster.advance(Duration.ofMinutes(10));

        List<Message> published = cluster.services().log().stream()
                .filter(record -> record.topic().isPublic())
                .toList();
        for (Message record : published) {
            Schemas.assertDescribed(record);
        }
        assertThat(published)
                .extracting(Message::topic)
                .contains(Topic.OUTCOMES, Topic.NODE_USAGE, Topic.JOB_USAGE, Topic.USER_USAGE);
        assertThat(cluster.decisions())
                .extracting(Decision::action)
                .contains(Action.NOTIFY, Action.SUSPEND, Action.LEND);

        Message decision = cluster.decisions().get(0).toMessage("lab");
        assertThatThrownBy(() -> Schemas.assertDescribed(
                        new Message(Topic.DECISIONS, decision.key(), decision.value(), Map.of())))
                .hasMessageContaining("ce_type");
        assertThatThrownBy(() -> Schemas.assertDescribed(
                        new Message(Topic.JOB_USAGE, decision.key(), decision.value(), Map.of())))
                .hasMessageContaining("cpuSeconds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | "id": "a:1", "policy": "idle", "subject": {"job": "7"}
            true  | "id": "a", "policy": "idle", "subject": {"user": "bob", "node": "n1"}, "harming": true
            true  | "id": "a", "policy": "idle", "subject": {"node": "n1"}, "expires": "2026-01-05T09:00:00+01:00"
            false | "id": "a b", "policy": "idle", "subject": {"job": "7"}
            false | "id": "a", "policy": "Idle", "subject": {"job": "7"}
            false | "id": "a", "policy": "idle", "subject": {}
            false | "id": "a", "policy": "idle", "subject": {"run": "1", "user": "bob"}
            false | "id": "a", "policy": "idle", "subject": {"job": "7 8"}
            false | "id": "a", "policy": "idle", "subject": {"job": "7"}, "expires": "tomorrow"
            false | "policy": "idle", "subject": {"job": "7"}
            """)
    void theSchemaAndTheEngineAgreeOnWhatIsAProposal(boolean valid, String fields) throws IOException {
        String json = "{" + fields + ", \"code\": \"idle\", \"reason\": \"It is idle.\"}";

        assertThat(Schemas.errors(Schemas.payloadOf(Topic.PROPOSALS), Schemas.JSON.readTree(json))
                        .isEmpty())
                .isEqualTo(valid);
        assertThat(catchThrowable(() -> Proposal.read(new Message(Topic.PROPOSALS, "", json.getBytes(UTF_8), Map.of())))
                        == null)
                .isEqualTo(valid);
    }
}
