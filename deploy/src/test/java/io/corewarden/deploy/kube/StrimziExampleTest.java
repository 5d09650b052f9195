package io.corewarden.deploy.kube;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.bus.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example has the code's topics, and the manual's ACLs, which {@code SecuredKafkaIT} tries on a real Kafka. */
class StrimziExampleTest {

    private static Manifests example(String file) throws IOException {
        return Manifests.parse(
                Files.readString(Tool.DEPLOY.resolve("helm/strimzi").resolve(file)));
    }

    @Test
    void itsTopicsAreThoseThatTheServerWouldMake() throws IOException {
        Manifests topics = example("topics.yaml");

        assertThat(topics.objects()).hasSameSizeAs(Topic.values());
        assertThat(Topic.values()).allSatisfy(topic -> {
            JsonNode spec = topics.named(topic.nameIn("default"), "KafkaTopic").path("spec");
            Map<String, String> config = new HashMap<>();
            spec.path("config").forEachEntry((key, value) -> config.put(key, value.asText()));
            assertThat(config).isEqualTo(topic.config());
            assertThat(spec.path("partitions").asInt()).isEqualTo(topic.partitions(12));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"aggregator", "engine", "executor", "console", "agent"})
    void eachAccountHasTheManualsRightsAndNoMore(String account) throws IOException {
        List<String> granted = new ArrayList<>();
        for (JsonNode acl : example("users.yaml")
                .named("corewarden-" + account, "KafkaUser")
                .at("/spec/authorization/acls")) {
            String name = acl.at("/resource/name").asText()
                    + (acl.at("/resource/patternType").asText().equals("prefix") ? "*" : "");
            acl.path("operations")
                    .forEach(operation ->
                            granted.add(right(acl.at("/resource/type").asText(), name, operation.asText())));
        }

        assertThat(granted).isNotEmpty().containsExactlyInAnyOrderElementsOf(documented(account));
    }

    private static List<String> documented(String account) throws IOException {
        List<String> rights = new ArrayList<>();
        for (String line : Files.readAllLines(Tool.DEPLOY.resolveSibling("docs/own-kafka.md"))) {
            String[] cells = line.replaceAll("[` ]", "").split("\\|", -1);
            if (cells.length == 6 && List.of(cells[1].split(",", -1)).contains(account)) {
                for (String name : cells[3].split(",", -1)) {
                    for (String operation : cells[4].split(",", -1)) {
                        rights.add(right(cells[2], Topic.prefix("default") + name, operation));
                    }
                }
            }
        }
        return rights;
    }

    private static String right(String kind, String name, String operation) {
        return operation + " on " + kind.toLowerCase(Locale.ROOT) + " " + name;
    }
}
