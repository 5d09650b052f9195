package io.corewarden.deploy.kube;

import static org.awaitility.Awaitility.await;

import io.corewarden.server.config.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A real kube-apiserver and its etcd, on loopback. It has no nodes and no controllers, so it runs nothing. */
final class ApiServer implements AutoCloseable {

    private static final String KUBECONFIG = """
            apiVersion: v1
            kind: Config
            current-context: test
            contexts: [{name: test, context: {cluster: test, user: test}}]
            clusters: [{name: test, cluster: {server: "https://%s", certificate-authority: certs/apiserver.crt}}]
            users: [{name: test, user: {token: %s}}]
            """;

    private final Path directory;
    private final List<Process> processes = new ArrayList<>();

    ApiServer(Path directory) {
        this.directory = directory;
    }

    void start() throws IOException {
        String etcd = "http://" + Endpoint.freeOnLoopback();
        String peer = "http://" + Endpoint.freeOnLoopback();
        Endpoint api = Endpoint.freeOnLoopback();
        String token = UUID.randomUUID().toString();
        Files.writeString(directory.resolve("tokens.csv"), token + ",admin,admin,system:masters\n");
        Files.writeString(directory.resolve("kubeconfig"), KUBECONFIG.formatted(api, token));
        Tool.run("openssl", "genrsa", "-out", directory.resolve("key").toString())
                .succeeds();
        daemon(
                "etcd",
                "--data-dir=etcd",
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer);
        daemon(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none",
                "--secure-port=" + api.port(),
                "--cert-dir=certs",
                "--token-auth-file=tokens.csv",
                "--service-account-issuer=test",
                "--service-account-key-file=key",
                "--service-account-signing-key-file=key",
                "--service-cluster-ip-range=10.0.0.0/24");
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .failFast("a daemon ended", () -> !processes.stream().allMatch(Process::isAlive))
                .until(() -> run("kubectl", "get", "--raw=/readyz").exitCode() == 0);
    }

    private void daemon(String... words) throws IOException {
        processes.add(new ProcessBuilder(words)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve(words[0] + ".log").toFile())
                .start());
    }

    /** Runs kubectl or helm against this server, and no other. */
    Tool run(String... words) {
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("HOME", directory.toString());
        builder.environment().put("KUBECONFIG", directory.resolve("kubeconfig").toString());
        return Tool.run(builder);
    }

    Tool create(String yaml, String namespace) throws IOException {
        Path file = Files.writeString(directory.resolve("object.yaml"), yaml);
        return run("kubectl", "create", "--validate=strict", "--namespace=" + namespace, "--filename=" + file);
    }

    /** With the account that a controller would add. */
    void namespace(String name, String podSecurity) throws IOException {
        create("""
                        {apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: %s}}}
                        ---
                        {apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}
                        """.formatted(name, podSecurity), name).succeeds();
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
