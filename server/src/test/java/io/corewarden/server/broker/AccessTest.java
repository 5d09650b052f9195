package io.corewarden.server.broker;

import static io.corewarden.server.broker.ClientRights.assertCannotRead;
import static io.corewarden.server.broker.ClientRights.assertCannotWrite;
import static io.corewarden.server.bus.Clients.keys;
import static io.corewarden.server.bus.Clients.send;
import static io.corewarden.server.bus.Clients.text;
import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.Clients;
import io.corewarden.server.config.Endpoint;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SharedBroker.Extension.class)
class AccessTest {

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static BusAddress services;
    private static Security security;

    @BeforeAll
    static void makeTopics(SharedBroker shared) {
        services = shared.withTopics("access");
        security = shared.broker().security();
    }

    private static BusAddress enrolled(ClientRole role) {
        return Accounts.enroll(services, role, null).bus();
    }

    @Test
    void aClientWithNoCredentialGetsNoAnswer() {
        BusAddress anonymous = new BusAddress("access", Map.of("bootstrap.servers", services.servers()));

        assertThatThrownBy(() -> Bus.logIn(anonymous, Duration.ofSeconds(1)))
                .hasMessageContaining("security.protocol matches");
    }

    @Test
    void aWrongPasswordIsRefusedAndNotRepeated() {
        Account guess = Account.named(Security.SERVICES_USER);

        assertThatThrownBy(() -> Bus.logIn(guess.at(services), PATIENCE))
                .hasMessageContaining("refused the user name or password")
                .hasMessageNotContaining(guess.password());
    }

    @Test
    void theBrokersOwnListenersAreOnLoopbackAndAskForTheirPassword() {
        Security guess = new Security(
                security.clients(),
                security.certificates(),
                security.internal(),
                security.controller(),
                Account.named("broker"));
        Map<String, Object> controller = guess.forSelf("access").clientConfig();
        controller.remove("bootstrap.servers");
        controller.put("bootstrap.controllers", security.controller().toString());

        assertThat(List.of(security.internal(), security.controller())).allMatch(Endpoint::isSpelledAsLoopback);
        assertThatThrownBy(() -> Bus.logIn(guess.forSelf("access"), PATIENCE)).hasMessageContaining("refused");
        try (Admin admin = Admin.create(controller)) {
            assertThatThrownBy(() -> admin.describeCluster().clusterId().get())
                    .hasRootCauseInstanceOf(SaslAuthenticationException.class);
        }
    }

    @Test
    void anAgentWritesSamplesAndNothingElseAndReadsNothing() throws Exception {
        BusAddress agent = Accounts.enroll(services, ClientRole.AGENT, "node01").bus();

        send(agent, text(Topic.SAMPLES, "node01"));

        assertThat(keys(services, Topic.SAMPLES)).contains("node01");
        for (Topic topic : Topic.values()) {
            assertCannotRead(agent, topic);
            if (topic != Topic.SAMPLES) {
                assertCannotWrite(agent, topic);
            }
        }
        assertCannotWrite(new BusAddress("another", agent.properties()), Topic.SAMPLES);
    }

    @Test
    void aReaderReadsThePublicTopicsAndWritesNone() throws Exception {
        BusAddress reader = enrolled(ClientRole.READER);
        send(services, text(Topic.DECISIONS, "d1"));

        assertThat(keys(reader, Topic.DECISIONS)).contains("d1");
        for (Topic topic : Topic.values()) {
            assertCannotWrite(reader, topic);
            if (!topic.isPublic()) {
                assertCannotRead(reader, topic);
            }
        }
    }

    @Test
    void aProposerWritesProposalsButNoDecisions() throws Exception {
        BusAddress proposer = enrolled(ClientRole.PROPOSER);

        send(proposer, text(Topic.PROPOSALS, "p1"));

        assertThat(keys(proposer, Topic.PROPOSALS)).contains("p1");
        assertCannotWrite(proposer, Topic.DECISIONS);
        assertCannotRead(proposer, Topic.ENGINE_STATE);
    }

    @Test
    void aReaderConsumesInAGroupOfItsOwn() throws Exception {
        send(services, text(Topic.OUTCOMES, "o1"));
        BusAddress reader = with(enrolled(ClientRole.READER), "auto.offset.reset", "earliest");

        try (KafkaConsumer<String, byte[]> consumer = Clients.consumer(reader)) {
            consumer.subscribe(List.of(services.name(Topic.OUTCOMES)));

            await().atMost(PATIENCE)
                    .pollInSameThread()
                    .until(() -> !consumer.poll(Duration.ofMillis(100)).isEmpty());
        }
    }

    @ParameterizedTest
    @EnumSource
    void noClientCanTakeTheServicesGroupsOrTransactionsOrEnrollOthers(ClientRole role) {
        ClientRights.assertCannotActAsTheServices(role, enrolled(role));
    }

    @Test
    void oneNodeThatFloodsIsSlowedDown() {
        BusAddress agent = Accounts.enroll(services, ClientRole.AGENT, "noisy").bus();
        try (KafkaProducer<String, byte[]> producer = Clients.producer(agent)) {
            Message large = new Message(Topic.SAMPLES, "noisy", new byte[200_000], Map.of());
            await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).until(() -> {
                producer.send(large.toRecord("access")).get();
                return producer.metrics().values().stream()
                        .anyMatch(metric -> metric.metricName().name().equals("produce-throttle-time-max")
                                && (double) metric.metricValue() > 0);
            });
        }
    }

    @Test
    void aRevokedCredentialCannotLogIn() {
        Credential credential = Accounts.enroll(services, ClientRole.AGENT, null);

        Accounts.revoke(services, List.of(Accounts.userOf(credential)));

        assertThatThrownBy(() -> Bus.logIn(credential.bus(), PATIENCE)).hasMessageContaining("refused");
    }
}
