package io.corewarden.server.cli;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.json.Json;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.Certificates;
import io.corewarden.server.broker.ServicesAccounts;
import io.corewarden.server.broker.SigningSecretFile;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Whatever is rotated, the new one is made first and the old one holds until it is revoked. So nothing has to stop. */
@Command(
        name = "credential",
        synopsisSubcommandLabel = "COMMAND",
        description = "List, revoke and rotate the logins and secrets of the bus. enroll makes a client's.")
final class CredentialCommand {

    record Listing(List<Credentials.Entry> credentials) {}

    private final Host host;
    private final Terminal terminal;

    CredentialCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Command(name = "list", description = "List them by name, without their secrets.")
    void list(
            @Option(names = "--json", description = "Print one JSON object.") boolean json,
            @Mixin ConfigOption config) {
        Site site = config.site(host);
        List<Credentials.Entry> all = new Credentials(site).list();
        if (site.bus() instanceof BusSettings.External) {
            terminal.note("the logins are your Kafka's, and are not listed here.");
        }
        if (json) {
            terminal.out().println(Json.text(new Listing(all)));
            return;
        }
        // A name is typed into revoke, so it goes where it is not cut short.
        Columns table = new Columns("KIND", "NODE", "CREATED", "STATE", "NAME").endingInSentences();
        for (Credentials.Entry entry : all) {
            table.add(
                    entry.kind(),
                    Objects.requireNonNullElse(entry.node(), entry.kind().equals("agent") ? "(any)" : ""),
                    Objects.toString(entry.created(), ""),
                    entry.current() == null ? "" : entry.current() ? "current" : "accepted",
                    entry.name());
        }
        table.print(terminal.out(), "There are none yet. Make one with: corewarden enroll --out FILE");
    }

    @Command(name = "revoke", description = "End credentials at once, and the connections that they opened.")
    int revoke(
            @Parameters(paramLabel = "NAME", arity = "0..*", description = "As credential list shows them.") @Nullable
                    List<String> names,
            @Option(names = "--node", paramLabel = "NODE", description = "All that were enrolled for this node.")
                    @Nullable
                    String node,
            @Option(names = "--force", description = "End a signing secret although nodes still sign under it.")
                    boolean force,
            @Mixin ConfigOption config) {
        if ((names == null) == (node == null)) {
            throw new UsageException("give either names or --node. See: corewarden credential list");
        }
        Site site = config.site(host);
        Credentials credentials = new Credentials(site);
        List<Credentials.Entry> chosen =
                node == null ? credentials.named(Objects.requireNonNull(names)) : credentials.ofNode(node);
        if (chosen.isEmpty()) {
            // Not repeated, since it may be the secret itself.
            terminal.note("nothing was revoked: "
                    + (node == null ? "not every name is a credential's." : "no credential is for that node.")
                    + (site.bus() instanceof BusSettings.External
                            ? " Logins are revoked in your Kafka."
                            : " See: corewarden credential list"));
            return ExitCode.SOFTWARE;
        }
        if (chosen.stream().anyMatch(Credentials.Entry::isSigningSecret)) {
            OwnAccount.require(host, site.dataDir(), "a secret");
        }
        credentials.revoke(chosen, force);
        chosen.forEach(entry -> terminal.out().println("Revoked " + entry.name() + "."));
        return ExitCode.OK;
    }

    @Command(name = "rotate", description = "Make a new secret for the server, while it runs.")
    void rotate(
            @Parameters(
                            paramLabel = "WHAT",
                            description = "services (their login), signing-secret, or certificate (the broker's)."
                                    + " For a client, enroll it again and revoke its old name.")
                    String what,
            @Mixin ConfigOption config) {
        Site site = config.site(host);
        OwnAccount.require(host, site.dataDir(), "a secret");
        switch (what) {
            case "services" -> rotateServices(site);
            case "signing-secret" -> rotateSigningSecret(site);
            case "certificate" -> rotateCertificate(site);
            default -> throw new UsageException("say what to rotate: services, signing-secret or certificate.");
        }
    }

    private void rotateServices(Site site) {
        BusSettings.Embedded settings = embedded(site);
        if (settings.files().passwords().isPresent()) {
            throw Credentials.keptBySite("password-file");
        }
        BusAddress services = Bus.connect(site);
        String old = Accounts.userOf(services);
        String name = ServicesAccounts.rotate(services, settings);
        PrintWriter out = terminal.out();
        out.println("The services now log in as " + name + ".");
        out.println("Copy " + settings.servicesCredential() + " to any other host that runs a role. Then run:");
        out.println("  corewarden credential revoke " + old);
    }

    private void rotateSigningSecret(Site site) {
        SigningSecretFile file = SigningSecretFile.of(site);
        if (!file.ours()) {
            throw Credentials.keptBySite("signing-secret-file");
        }
        String old = file.read().ids().get(0);
        String id = file.rotate();
        PrintWriter out = terminal.out();
        out.println("New credentials now sign under " + Credentials.SIGNING + id + ".");
        out.println("Copy " + file.path() + " to any other host that runs an aggregator.");
        out.println("Then enroll each agent again, replace its file, and run:");
        out.println("  corewarden credential revoke " + Credentials.SIGNING + old);
    }

    private void rotateCertificate(Site site) {
        BusSettings.Embedded settings = embedded(site);
        if (settings.files().authority().isPresent()) {
            throw new UsageException("the broker's certificate is yours to issue. Replace what bus.certificate-file"
                    + " and bus.key-file name; the broker takes them up by itself.");
        }
        Instant expires = Certificates.rotate(settings, Instant.now().truncatedTo(ChronoUnit.SECONDS));
        terminal.out().println("The broker has a new key, and a certificate until " + expires + ".");
        terminal.out().println("It is from the same CA, so clients need no change.");
    }

    private static BusSettings.Embedded embedded(Site site) {
        if (site.bus() instanceof BusSettings.Embedded settings) {
            return settings;
        }
        throw new UsageException("logins and certificates are your Kafka's. Change them there; see docs/own-kafka.md.");
    }
}
