package io.corewarden.server.cli;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Topic;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.text.Text;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.Enrolment;
import io.corewarden.server.broker.KcatSettings;
import io.corewarden.server.broker.SecretFiles;
import io.corewarden.server.broker.SigningSecretFile;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "enroll", description = "Write one file with all that a client needs to connect to the bus.")
final class EnrollCommand implements Runnable {

    private final Host host;
    private final Terminal terminal;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "Where to write the credential.")
    @Nullable
    Path out;

    @Option(
            names = "--node",
            paramLabel = "NAME",
            description = "The one node that an agent's credential may speak for. Without it, it speaks for any.")
    @Nullable
    String node;

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            description = "agent (the default) writes samples; reader reads the public topics; proposer reads them"
                    + " and writes proposals. These two also get FILE.kcat, for kcat -F.")
    ClientRole role = ClientRole.AGENT;

    @Option(
            names = "--force",
            description = "Replace FILE if it exists. The credential that it held stays valid until it is revoked.")
    boolean force;

    @Mixin
    ConfigOption config = new ConfigOption();

    EnrollCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Path file = host.workingDirectory().resolve(Objects.requireNonNull(out));
        checkNode();
        checkDestination(file);
        if (role.reads()) {
            checkDestination(KcatSettings.settingsFile(file));
            checkDestination(KcatSettings.authorityFile(file));
        }
        Site site = config.site(host);
        if (site.bus() instanceof BusSettings.Embedded) {
            enroll(site, file);
        } else {
            OwnKafka own = new OwnKafka(Bus.address(site), role);
            Credential credential = new Credential(own.withoutSecrets(), role.label(), node);
            write(file, role == ClientRole.AGENT ? credential.signingWith(keyFor(site)) : credential);
            own.instructions(file).forEach(terminal.out()::println);
        }
    }

    /** On a site's own Kafka, this may be run before any server. */
    private SampleKey keyFor(Site site) {
        SigningSecretFile secrets = SigningSecretFile.of(site);
        if (secrets.isYetToBeMade()) {
            OwnAccount.require(host, site.dataDir(), "a signing secret");
            secrets.makeIfMissing();
            terminal.note("made the signing secret " + secrets.path() + ". Every aggregator must have this very file,"
                    + " or it will reject this agent's samples.");
        }
        return secrets.read().keyFor(site.cluster(), node);
    }

    /** A service that systemd has just started takes a moment. */
    private BusAddress awaitServer(Site site) {
        try {
            return Bus.await(site, Duration.ZERO);
        } catch (BusException e) {
            if (!site.file().equals(Optional.of(host.systemFile()))) {
                throw e;
            }
            terminal.note("waiting up to 2 minutes for the server, in case it is just starting.");
            return Bus.await(site, Duration.ofMinutes(2));
        }
    }

    private void enroll(Site site, Path file) {
        BusAddress services = awaitServer(site);
        Credential credential = Enrolment.enroll(site, role, node);
        String user = Accounts.userOf(credential);
        try {
            write(file, credential);
        } catch (UsageException e) {
            Accounts.revoke(services, List.of(user));
            throw e;
        }
        terminal.out().printf("Wrote %s for user %s. It holds a password: keep it private.%n", file, user);
        if (role.reads()) {
            explainReading(file, credential);
        } else {
            terminal.out().println("Copy it to the node, as /etc/corewarden/agent.credential for the agent's service.");
            terminal.out().println("With no service, run there: corewarden agent --credential FILE");
        }
        if (isLocalOnly(services)) {
            terminal.note("warning: the bus is on loopback only (" + services.servers() + "), so this credential works"
                    + " on this machine alone. For other nodes, set bus.listen to 0.0.0.0:9092 and bus.advertise to"
                    + " the name by which they know this machine, restart the server, and enroll again.");
        }
    }

    private void explainReading(Path file, Credential credential) {
        Path kcat = KcatSettings.settingsFile(file).normalize();
        PrintWriter out = terminal.out();
        out.println("Kafka's own tools and Java clients take it as it is.");
        out.println("The names of its consumer groups must begin with " + Accounts.userOf(credential));
        out.println("Wrote the same for kcat and other librdkafka clients to " + kcat + ". Try:");
        out.println(
                "  kcat -F " + quoted(kcat) + " -C -q -t " + credential.bus().name(Topic.DECISIONS));
        if (new KcatSettings(credential, file).files().containsKey(KcatSettings.authorityFile(file))) {
            out.println("It names " + KcatSettings.authorityFile(file).normalize()
                    + " as ssl.ca.location: copy that too, and correct the path if you move it.");
        }
    }

    private static String quoted(Path file) {
        String path = file.toString();
        return path.matches("[\\w/.+-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
    }

    /** The broker does without TLS only on loopback, which is where some systems put the machine's own name. */
    private static boolean isLocalOnly(BusAddress bus) {
        return !"SASL_SSL".equals(bus.properties().get("security.protocol"))
                || Endpoint.parse(bus.servers(), BusSettings.DEFAULT_PORT).isSpelledAsLoopback();
    }

    private void checkNode() {
        if (node != null && role != ClientRole.AGENT) {
            throw new UsageException("--node is for agents. Leave it out for a " + role.label() + ".");
        }
        if (node != null && !Accounts.isNodeName(node)) {
            throw new UsageException("--node '" + Text.printable(node, 64)
                    + "' is not a host name. Give one node's name as the scheduler spells it.");
        }
    }

    private void checkDestination(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                throw new UsageException(file + " is not an ordinary file. Give --out the name of one.");
            }
            if (!force) {
                throw new UsageException(file + " exists. Choose another name, or replace it with --force.");
            }
        }
        Path directory = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
            throw new UsageException(directory + " is not a directory that you can write. Choose another for --out.");
        }
    }

    private void write(Path file, Credential credential) {
        Map<Path, String> files = new LinkedHashMap<>(Map.of(file, credential.toFileText()));
        if (role.reads()) {
            files.putAll(new KcatSettings(credential, file).files());
        }
        try {
            for (Map.Entry<Path, String> one : files.entrySet()) {
                if (force) {
                    SecretFiles.replace(one.getKey(), one.getValue());
                } else {
                    SecretFiles.create(one.getKey(), one.getValue());
                }
            }
        } catch (IOException e) {
            throw new UsageException(
                    "the credential cannot be written (" + Failures.reason(e) + "). Choose another place for --out.",
                    e);
        }
    }
}
