package io.corewarden.deploy.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.corewarden.testing.Lab;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A booted Debian with no Java, and the packages in /packages. It ends when closed, or when this JVM dies. */
final class CleanRoot implements Machine, AutoCloseable {

    private static final String SCRIPT =
            Built.CHECKOUT.resolve("deploy/src/test/sh/clean-root").toString();

    private final Machine parent;
    private final Path directory;
    private final Process keeper;

    private CleanRoot(Machine parent, List<String> options) throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root can boot a clean root");
        String said = HERE.ok("\"$1\" base", SCRIPT);
        String base = said.substring(said.lastIndexOf('\n') + 1);
        this.parent = parent;
        this.directory = Files.createTempDirectory(Path.of("/tmp"), "clean-root-");
        List<String> words = new ArrayList<>(List.of("setsid", "--wait", SCRIPT, "keep", directory.toString(), base));
        words.addAll(options);
        words.add(Built.PACKAGES + ":/packages");
        keeper = parent.command(words).redirectErrorStream(true).start();
        BufferedReader lines = keeper.inputReader(UTF_8);
        String first = lines.readLine();
        if (!"up".equals(first)) {
            throw new IOException(first + "\n" + lines.lines().collect(Collectors.joining("\n")));
        }
    }

    /** With no network but loopback. */
    static CleanRoot alone() throws IOException {
        return new CleanRoot(HERE, List.of());
    }

    /** As one of the lab's hosts, with its network, its accounts and these of its directories, each as FROM:TO. */
    static CleanRoot as(Lab lab, String host, List<String> mounts) throws IOException {
        List<String> options =
                new ArrayList<>(List.of("--share-network", "/etc/hosts:/etc/hosts", "/proc:/run/outer-proc"));
        options.addAll(mounts);
        CleanRoot root = new CleanRoot(Machine.of(lab, host), options);
        root.ok("hostname \"$1\"", host);
        root.ok("echo \"$1\" >>/etc/passwd", lab.admin("getent", "passwd", "alice", "bob", "carol"));
        return root;
    }

    @Override
    public ProcessBuilder command(List<String> words) {
        List<String> all = new ArrayList<>(List.of(SCRIPT, "run", directory.toString()));
        all.addAll(words);
        return parent.command(all);
    }

    /** What a unit's programs have printed. */
    String logOf(String unit) {
        return ok("journalctl --sync; journalctl --quiet --output=cat --unit \"$1\"", unit);
    }

    void awaitLog(String unit, String text) {
        Built.eventually().untilAsserted(() -> assertThat(logOf(unit)).contains(text));
    }

    /** Of bash's /dev/tcp, since the root has no other client. */
    String fetch(int port, String path) {
        return run(
                        "bash -c 'exec 3<>/dev/tcp/127.0.0.1/$0; printf \"GET $1 HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n\" >&3; cat <&3' \"$1\" \"$2\"",
                        port,
                        path)
                .output();
    }

    void awaitServer() {
        Built.eventually()
                .untilAsserted(() -> assertThat(fetch(9470, "/q/health/ready"))
                        .as(() -> logOf("corewarden-server"))
                        .contains(" 200 OK"));
    }

    void awaitAgent() {
        Built.eventually()
                .untilAsserted(() -> assertThat(fetch(9471, "/metrics"))
                        .as(() -> logOf("corewarden-agent"))
                        .containsPattern("corewarden_agent_samples_sent_total [1-9]"));
    }

    void assertNothingOfOursRuns() {
        assertThat(run("pgrep -a -x java").output()).isEmpty();
        assertThat(ok("systemctl list-units --no-legend --state=active,activating,failed 'corewarden*'"))
                .isEmpty();
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
        keeper.onExit().join();
    }
}
