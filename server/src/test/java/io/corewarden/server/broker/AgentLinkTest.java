package io.corewarden.server.broker;

import static io.corewarden.server.bus.Clients.keys;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.agent.link.Link;
import io.corewarden.agent.link.Links;
import io.corewarden.agent.link.ProducerLink;
import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Topic;
import java.io.IOException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The agent's two ways of sending, against a real broker. */
@ExtendWith(SharedBroker.Extension.class)
class AgentLinkTest {

    private static BusAddress services;
    private static BusAddress agent;

    @BeforeAll
    static void enroll(SharedBroker shared) {
        services = shared.withTopics("link");
        agent = Accounts.enroll(services, ClientRole.AGENT, null).bus();
    }

    @Test
    void anEnrolledAgentNeedsNoProducer() throws Exception {
        try (Link link = Links.open(agent)) {
            assertThat(link).isNotInstanceOf(ProducerLink.class);
            assertDelivers(link, "node01");
        }
    }

    @Test
    void aCredentialWithAnUnusualSettingGetsKafkasProducer() throws Exception {
        try (Link link = Links.open(with(agent, "reconnect.backoff.ms", "70"))) {
            assertThat(link).isInstanceOf(ProducerLink.class);
            assertDelivers(link, "node02");
        }
    }

    @Test
    void aWrongPasswordIsRefusedAsSuch() {
        String login = agent.properties().get("sasl.jaas.config").replace("password=\"", "password=\"x");

        try (Link link = Links.open(with(agent, "sasl.jaas.config", login))) {
            assertThatThrownBy(link::partitions).isInstanceOf(SaslAuthenticationException.class);
        }
    }

    /** Only readers and proposers may use PLAIN here. */
    @Test
    void aPlainLoginIsTakenAndThenHeldToItsRights() {
        BusAddress reader = Accounts.enroll(services, ClientRole.READER, null).bus();
        String login = reader.properties().get("sasl.jaas.config").replace("scram.Scram", "plain.Plain");

        try (Link link = Links.open(with(with(agent, "sasl.mechanism", "PLAIN"), "sasl.jaas.config", login))) {
            assertThat(link).isNotInstanceOf(ProducerLink.class);
            assertThatThrownBy(link::partitions).isInstanceOf(TopicAuthorizationException.class);
        }
    }

    private static void assertDelivers(Link link, String node) throws IOException, InterruptedException {
        long before = System.currentTimeMillis();

        long stamped = link.append(text(Topic.SAMPLES, node), link.partitions() - 1);

        assertThat(stamped).isBetween(before, System.currentTimeMillis());
        assertThat(keys(services, Topic.SAMPLES)).contains(node);
    }
}
