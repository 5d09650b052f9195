package io.corewarden.deploy.kube;

import static io.corewarden.deploy.kube.Manifests.EVERYTHING;
import static io.corewarden.deploy.kube.Manifests.STRIMZI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corewarden.testing.NeedsPrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The chart, installed in a real API server. The operators' kinds get definitions that accept anything, unless
 * {@code -Dcorewarden.crds=DIRECTORY} names the operators' own.
 */
@Tag("slow")
@NeedsPrograms({"helm", "kubectl", "kube-apiserver", "etcd", "openssl"})
class ApiServerIT {

    private static final String DEFINITION = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: %3$s.%1$s}
            spec:
              group: %1$s
              scope: Namespaced
              names: {kind: %2$s, plural: %3$s}
              versions:
                - name: v1
                  served: true
                  storage: true
                  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            """;

    private static ApiServer server;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        server = new ApiServer(directory);
        server.start();
        String definitions = System.getProperty("corewarden.crds");
        if (definitions == null) {
            define("monitoring.coreos.com", "ServiceMonitor", "PodMonitor");
            define("kafka.strimzi.io", "Kafka", "KafkaNodePool", "KafkaTopic", "KafkaUser");
        } else {
            server.run("kubectl", "create", "--filename=" + definitions).succeeds();
        }
        // It fails, rather than waits, for a definition that has no status yet.
        await().atMost(Duration.ofMinutes(2))
                .until(() -> server.run("kubectl", "wait", "--for=condition=established", "--all", "crd")
                                .exitCode()
                        == 0);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static void define(String group, String... kinds) throws IOException {
        for (String kind : kinds) {
            server.create(DEFINITION.formatted(group, kind, kind.toLowerCase(Locale.ROOT) + "s"), "default")
                    .succeeds();
        }
    }

    private static Manifests install(String namespace, String option) {
        Tool helm = server.run("helm", "upgrade", "--install", "corewarden", Manifests.CHART, "-n", namespace, option);
        assertThat(helm.succeeds()).contains("STATUS: deployed");
        assertThat(helm.err()).isEmpty();
        String stored = server.run("helm", "get", "manifest", "corewarden", "-n", namespace)
                .succeeds();
        return Manifests.parse(stored);
    }

    /** Pod security is enforced on pods alone, so this does the controller's part. */
    private static Tool createPodOf(JsonNode workload, String namespace) throws IOException {
        ObjectNode pod = workload.at("/spec/template").deepCopy();
        pod.put("apiVersion", "v1").put("kind", "Pod");
        pod.withObject("metadata").put("name", Manifests.nameOf(workload) + "-0");
        for (JsonNode claim : workload.at("/spec/volumeClaimTemplates")) {
            pod.withArray("/spec/volumes")
                    .addObject()
                    .put("name", Manifests.nameOf(claim))
                    .putObject("persistentVolumeClaim")
                    .put("claimName", "claim");
        }
        return server.create(pod.toString(), namespace);
    }

    private static void assertPodsAreAccepted(Manifests chart, String namespace, int count) throws IOException {
        List<JsonNode> workloads = chart.of("StatefulSet", "Deployment").toList();
        assertThat(workloads).hasSize(count);
        for (JsonNode workload : workloads) {
            createPodOf(workload, namespace).succeeds();
        }
    }

    @Test
    void everyPodButTheAgentsIsAcceptedUnderTheRestrictedLevel() throws IOException {
        server.namespace("hpc", "restricted");
        server.namespace("nodes", "privileged");

        Manifests chart = install("hpc", EVERYTHING);

        assertPodsAreAccepted(chart, "hpc", 5);
        assertThat(createPodOf(chart.workload("agent"), "hpc").err()).contains("violates PodSecurity", "hostPID");
        createPodOf(chart.workload("agent"), "nodes").succeeds();
    }

    @Test
    void theStrimziExampleIsAcceptedAndTheChartOnTopOfIt() throws IOException {
        server.namespace("strimzi", "restricted");
        for (String file : List.of("kafka.yaml", "topics.yaml", "users.yaml")) {
            Path path = Tool.DEPLOY.resolve("helm/strimzi").resolve(file);
            server.run("kubectl", "create", "--validate=strict", "-n", "strimzi", "--filename=" + path)
                    .succeeds();
        }

        assertPodsAreAccepted(install("strimzi", STRIMZI), "strimzi", 4);
    }

    @Test
    void anUpgradeKeepsTheSecretsAndOnlyANewNameGetsANewCertificate() throws IOException {
        server.namespace("upgraded", "restricted");

        JsonNode first = secretAfter("--set=aggregator.replicas=1");
        JsonNode second = secretAfter("--set=aggregator.replicas=2");
        JsonNode renamed = secretAfter("--set=broker.advertise=bus.example.org");
        server.run("helm", "uninstall", "corewarden", "-n", "upgraded").succeeds();
        JsonNode reinstalled = secretAfter("--set=broker.advertise=bus.example.org");

        assertThat(second).isEqualTo(first);
        assertThat(first.propertyStream().map(entry -> entry.getKey()))
                .filteredOn(key -> !renamed.path(key).equals(first.path(key)))
                .containsExactlyInAnyOrder("tls.crt", "tls.key");
        assertThat(reinstalled).isEqualTo(renamed);
    }

    private static JsonNode secretAfter(String option) {
        return install("upgraded", option).named("corewarden", "Secret").path("data");
    }
}
