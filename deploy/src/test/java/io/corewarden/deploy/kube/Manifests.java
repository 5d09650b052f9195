package io.corewarden.deploy.kube;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** Kubernetes objects, from YAML. */
record Manifests(List<JsonNode> objects) {

    static final String CHART = Tool.DEPLOY.resolve("helm/corewarden").toString();
    static final String STRIMZI = "--values=" + Tool.DEPLOY.resolve("helm/strimzi/values.yaml");
    static final String EVERYTHING = "--set=executor.ssh.destination=root@head,executor.ssh.secret=ssh"
            + ",agent.enabled=true,agent.namespace=nodes,agent.credentialSecret=fleet,serviceMonitor.enabled=true"
            + ",networkPolicy.egress[0].ports[0].port=22,console.storage.className=fast";

    static Manifests parse(String yaml) {
        LoaderOptions strict = new LoaderOptions();
        strict.setAllowDuplicateKeys(false);
        return new Manifests(StreamSupport.stream(new Yaml(strict).loadAll(yaml).spliterator(), false)
                .filter(Objects::nonNull)
                .<JsonNode>map(new ObjectMapper()::valueToTree)
                .toList());
    }

    /** The release "corewarden", in the namespace "hpc". */
    static Manifests ofChart(String... options) {
        return parse(template(options).succeeds());
    }

    static Tool template(String... options) {
        List<String> words = new ArrayList<>(List.of("helm", "template", "corewarden", CHART, "--namespace=hpc"));
        words.addAll(List.of(options));
        return Tool.run(words);
    }

    Stream<JsonNode> of(String... kinds) {
        return objects.stream()
                .filter(object -> List.of(kinds).contains(object.path("kind").asText()));
    }

    JsonNode named(String name, String... kinds) {
        return of(kinds)
                .filter(object -> nameOf(object).equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no " + List.of(kinds) + " " + name));
    }

    JsonNode workload(String role) {
        return named("corewarden-" + role, "StatefulSet", "Deployment", "DaemonSet");
    }

    String configuration() {
        return named("corewarden", "ConfigMap").at("/data/corewarden.yaml").asText();
    }

    static String nameOf(JsonNode object) {
        return object.at("/metadata/name").asText();
    }
}
