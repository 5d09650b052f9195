package io.corewarden.deploy.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.testing.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Does a kubelet's part on a lab's network: each container gets the command, environment, account and volumes that the
 * chart rendered, and a read-only root. They end with the lab.
 */
final class Pods {

    private static final List<String> ROLES = List.of("broker", "aggregator", "engine", "executor", "console");
    private static final Path CONTAINER = Tool.DEPLOY.resolveSibling("test-support/labs/container");

    private final Lab lab;
    private final Manifests chart;
    private final Path logs = Files.createDirectories(Tool.DEPLOY.resolve("target/pod-logs"));
    private final Map<String, Map<String, byte[]>> secrets = new HashMap<>();

    Pods(Lab lab, Manifests chart) throws IOException {
        this.lab = lab;
        this.chart = chart;
        for (JsonNode secret : chart.of("Secret").toList()) {
            secret.path("data")
                    .forEachEntry((key, value) -> addSecret(
                            Manifests.nameOf(secret), key, Base64.getDecoder().decode(value.asText())));
        }
        for (JsonNode service : chart.of("Service").toList()) {
            String role = service.at("/spec/selector")
                    .path("app.kubernetes.io/component")
                    .asText();
            if (!role.isEmpty()) {
                String line = addressOf(role) + " " + Manifests.nameOf(service) + ".hpc.svc\n";
                Files.writeString(lab.directory().resolve("hosts"), line, APPEND);
            }
        }
    }

    void addSecret(String name, String key, byte[] value) {
        secrets.computeIfAbsent(name, any -> new HashMap<>()).put(key, value);
    }

    /** Its output goes to {@code target/pod-logs}. */
    Process start(String role, String name) throws IOException {
        JsonNode container = containerOf(role, name);
        List<String> command = Stream.of("command", "args")
                .flatMap(field -> container.path(field).valueStream())
                .map(JsonNode::asText)
                .toList();
        return inContainer(role, container, command)
                .redirectErrorStream(true)
                .redirectOutput(logs.resolve(name + ".log").toFile())
                .start();
    }

    /** As {@code kubectl exec} would. */
    Tool exec(String role, String... command) throws IOException {
        return Tool.run(inContainer(role, containerOf(role, role), List.of(command)));
    }

    boolean passes(String role, String probe) {
        JsonNode container = containerOf(role, role);
        JsonNode get = container.path(probe).path("httpGet");
        String url = "%s://%s:%s%s"
                .formatted(
                        get.path("scheme").asText().toLowerCase(Locale.ROOT),
                        addressOf(role),
                        named(container.path("ports"), get.path("port").asText())
                                .path("containerPort"),
                        get.path("path").asText());
        return lab.run(Lab.HEAD, "root", "curl", "--fail", "--insecure", "--max-time", "10", url)
                        .exitCode()
                == 0;
    }

    private static String addressOf(String role) {
        return "10.77.0." + (200 + ROLES.indexOf(role));
    }

    private JsonNode podOf(String role) {
        return chart.workload(role).at("/spec/template/spec");
    }

    private JsonNode containerOf(String role, String name) {
        return named(podOf(role).path("containers"), name);
    }

    private static JsonNode named(JsonNode list, String name) {
        return list.valueStream()
                .filter(item -> item.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + name + " in " + list));
    }

    private ProcessBuilder inContainer(String role, JsonNode container, List<String> command) throws IOException {
        String account = podOf(role).at("/securityContext/runAsUser").asText();
        List<String> words =
                new ArrayList<>(List.of(CONTAINER.toString(), "corewarden-" + role + "-0", addressOf(role), account));
        for (JsonNode mount : container.path("volumeMounts")) {
            words.add(volume(role, mount.path("name").asText()) + ":"
                    + mount.path("mountPath").asText() + (mount.path("readOnly").asBoolean() ? ":ro" : ":rw"));
        }
        words.add("--");
        for (JsonNode variable : container.path("env")) {
            words.add(variable.path("name").asText() + "="
                    + variable.path("value").asText());
        }
        words.addAll(command);
        return lab.command(Lab.HEAD, "root", words.toArray(String[]::new));
    }

    /** Made at its first use. As under {@code fsGroup}, it is root's, and the pod has only the group's rights. */
    private Path volume(String role, String name) throws IOException {
        Path directory = lab.directory().resolve("pods").resolve(role).resolve(name);
        if (Files.exists(directory)) {
            return directory;
        }
        Files.createDirectories(directory);
        boolean isClaimed = chart.workload(role)
                .at("/spec/volumeClaimTemplates")
                .valueStream()
                .anyMatch(claim -> Manifests.nameOf(claim).equals(name));
        if (!isClaimed) {
            fill(directory, named(podOf(role).path("volumes"), name));
        }
        String group = podOf(role).at("/securityContext/fsGroup").asText();
        lab.admin("chgrp", "-R", group, directory.toString());
        lab.admin("chmod", "2775", directory.toString());
        return directory;
    }

    private void fill(Path directory, JsonNode volume) throws IOException {
        if (volume.has("configMap")) {
            JsonNode map = chart.named(volume.at("/configMap/name").asText(), "ConfigMap");
            for (Map.Entry<String, JsonNode> file : map.path("data").properties()) {
                Files.writeString(
                        directory.resolve(file.getKey()), file.getValue().asText(), UTF_8);
            }
        }
        JsonNode secret = volume.path("secret");
        for (JsonNode item : secret.path("items")) {
            byte[] value = secrets.get(secret.path("secretName").asText())
                    .get(item.path("key").asText());
            Path file = Files.write(directory.resolve(item.path("path").asText()), value);
            Files.setAttribute(file, "unix:mode", secret.path("defaultMode").asInt());
        }
    }
}
