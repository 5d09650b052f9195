package io.corewarden.deploy.kube;

import static io.corewarden.deploy.kube.Manifests.EVERYTHING;
import static io.corewarden.deploy.kube.Manifests.STRIMZI;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chart renders. */
@NeedsPrograms("helm")
class ChartIT {

    @TempDir
    Path directory;

    private Site siteOf(Manifests chart) throws IOException {
        return Site.read(
                Files.writeString(directory.resolve("corewarden.yaml"), chart.configuration()), Host.current());
    }

    private static List<String> secretKeysOf(Manifests chart, String role) {
        return chart.workload(role).at("/spec/template/spec/volumes").findValuesAsText("key");
    }

    private static String checksum(String option) {
        return Manifests.ofChart(option)
                .workload("engine")
                .at("/spec/template/metadata/annotations")
                .toString();
    }

    @Test
    void itPassesLintWithEitherBusAndWithEverythingOn() {
        for (String option : List.of("--strict", STRIMZI, EVERYTHING)) {
            assertThat(Tool.run("helm", "lint", "--strict", Manifests.CHART, option)
                            .succeeds())
                    .contains("0 chart(s) failed");
        }
    }

    @Test
    void itsImageIsOfThisVersion() throws IOException {
        String version = Files.readString(Tool.DEPLOY.resolve("pom.xml")).split("</?version>", 3)[1];

        assertThat(Manifests.ofChart(EVERYTHING).objects())
                .flatMap(object -> object.findValuesAsText("image"))
                .containsOnly("corewarden:" + version);
        assertThat(Tool.DEPLOY.resolve("compose/compose.yaml")).content().contains("corewarden:" + version + "}");
    }

    @Test
    void theSitesOwnKeysStandBesideTheChartsInAFileThatTheServerReads() throws IOException {
        Site site = siteOf(Manifests.ofChart(
                EVERYTHING,
                "--set=config.cluster=lab,config.executor.poll-interval=5s,config.bus.partitions=8",
                "--set=config.console.names[0]=warden.example.org,config.policies.overuse.mode=enforce"));

        assertThat(site.cluster()).isEqualTo("lab");
        assertThat(site.bus().partitions()).isEqualTo(8);
        assertThat(site.executor().settings().pollInterval()).hasSeconds(5);
        assertThat(site.executor().commandPrefix()).startsWith("ssh").endsWith("root@head");
        assertThat(site.console().names()).contains("warden.example.org", "corewarden-console.hpc.svc");
        assertThat(site.engine().policies()).anyMatch(policy -> policy.terms().contains("enforce"));
    }

    @Test
    void withYourOwnKafkaThereIsNoBrokerAndEachRoleHasItsOwnLogin() throws IOException {
        Manifests chart = Manifests.ofChart(STRIMZI);

        assertThat(chart.objects()).map(Manifests::nameOf).doesNotContain("corewarden-broker");
        assertThat(siteOf(chart).bus()).isInstanceOf(BusSettings.External.class);
        assertThat(chart.workload("engine").findValuesAsText("secretName"))
                .containsExactlyInAnyOrder("corewarden-engine", "bus-cluster-ca-cert");
    }

    @Test
    void aRoleSeesOnlyTheSecretsThatItNeeds() {
        Manifests chart = Manifests.ofChart(EVERYTHING);

        assertThat(secretKeysOf(chart, "broker"))
                .containsExactlyInAnyOrder("password", "ca.crt", "tls.crt", "tls.key", "signing-secret");
        assertThat(secretKeysOf(chart, "aggregator")).containsExactlyInAnyOrder("password", "ca.crt", "signing-secret");
        assertThat(secretKeysOf(chart, "executor"))
                .containsExactlyInAnyOrder("password", "ca.crt", "ssh-privatekey", "known_hosts");
        assertThat(secretKeysOf(chart, "engine")).containsExactlyInAnyOrder("password", "ca.crt");
        assertThat(secretKeysOf(chart, "console")).containsExactlyInAnyOrder("password", "ca.crt");
        assertThat(Manifests.ofChart("--set=existingSecret=ours").of("Secret")).isEmpty();
    }

    @Test
    void aChangedPolicyRestartsNothingAndAnyOtherKeyDoes() {
        assertThat(checksum("--set=config.cluster=default"))
                .isEqualTo(checksum("--set=config.policies.overuse.mode=enforce"))
                .isNotEqualTo(checksum("--set=config.usage.window=30s"));
    }

    @Test
    void anEmptyListOfPeersAdmitsNobody() {
        Manifests chart = Manifests.ofChart("--set-json=networkPolicy={\"metricsFrom\": [], \"busFrom\": []}");

        assertThat(chart.of("NetworkPolicy")).hasSize(5);
        List<JsonNode> rules = chart.of("NetworkPolicy")
                .flatMap(policy -> policy.at("/spec/ingress").valueStream())
                .toList();
        assertThat(rules).singleElement().satisfies(rule -> {
            assertThat(rule.findValuesAsText("port")).containsExactly("kafka");
            assertThat(rule.path("from")).singleElement().matches(peer -> peer.has("podSelector"));
        });
    }

    @Test
    void theConsoleIsProbedAndScrapedAsItSpeaks() {
        Manifests own = Manifests.ofChart(EVERYTHING);
        Manifests proxied = Manifests.ofChart(EVERYTHING, "--set=config.console.tls=proxy");

        assertThat(own.workload("console").findValuesAsText("scheme")).containsOnly("HTTPS");
        assertThat(own.named("corewarden", "ServiceMonitor").findValuesAsText("scheme"))
                .containsExactly("https");
        assertThat(proxied.workload("console").findValuesAsText("scheme")).containsOnly("HTTP");
        assertThat(proxied.named("corewarden", "ServiceMonitor").findValues("scheme"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "executor.replicas=2, replicas",
        "engine.replicas=2, replicas",
        "agregator.replicas=2, agregator",
        "config.scheduler=lsf, scheduler",
        "config.data-dir=/data, data-dir",
        "config.bus.listen=head, listen",
        "config.policies.stray.mode=false, mode",
        "kafka.properties.sasl\\.jaas\\.config=x, sasl.jaas.config",
        "kafka.loginSecrets.engine=x, aggregator",
        "executor.ssh.destination=head, secret",
        "'executor.ssh.secret=x,executor.ssh.destination=-oProxyCommand', destination",
        "agent.enabled=true, credentialSecret"
    })
    void theSchemaRefusesAMistakeByName(String setting, String name) {
        Tool helm = Manifests.template("--set=" + setting);

        assertThat(helm.exitCode()).isOne();
        assertThat(helm.err()).contains("schema", name);
    }
}
