package io.corewarden.agent.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialerTest {

    private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required ";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "client.id=node01",
                "bootstrap.servers=kafka1:9093, [::1]:9093",
                "security.protocol=sasl_plaintext",
                "sasl.mechanism=SCRAM-SHA-256",
                "ssl.enabled.protocols=TLSv1.3"
            })
    void itFollowsTheUsualSettings(String setting) {
        assertThat(Dialer.ifUnderstood(enrolledWith(setting)))
                .isNotNull()
                .asString()
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "config.providers=dir",
                "client.dns.lookup=resolve_canonical_bootstrap_servers_only",
                "bootstrap.servers=head",
                "bootstrap.servers=head:99999",
                "security.protocol=PIGEON",
                "sasl.mechanism=GSSAPI",
                "sasl.mechanism=OAUTHBEARER",
                "sasl.mechanism=PLAIN",
                "sasl.jaas.config=" + SCRAM + "username=\"a\" password=\"b\" tokenauth=\"true\";",
                "ssl.engine.factory.class=org.example.Engines"
            })
    void itLeavesAnyOtherToKafkasProducer(String setting) {
        assertThat(Dialer.ifUnderstood(enrolledWith(setting))).isNull();
    }

    private static Map<String, String> enrolledWith(String setting) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "bootstrap.servers", "head:9092",
                "security.protocol", "SASL_SSL",
                "sasl.mechanism", "SCRAM-SHA-512",
                "sasl.jaas.config", SCRAM + "username=\"agent\" password=\"hunter2\";"));
        String[] pair = setting.split("=", 2);
        settings.put(pair[0], pair[1]);
        return settings;
    }
}
