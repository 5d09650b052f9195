package io.corewarden.server.cli;

import io.corewarden.bus.json.Json;
import io.corewarden.bus.text.Text;
import io.corewarden.console.access.Caller;
import io.corewarden.console.access.Token;
import io.corewarden.console.ask.Asker;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.run.StartException;
import io.corewarden.server.run.TokenFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Works on the files, so it needs no server, and one that runs sees each change at once. */
@Command(
        name = "token",
        synopsisSubcommandLabel = "COMMAND",
        description = "Make, list and revoke the tokens that log in to the console and the API.")
final class TokenCommand {

    /** {@code token} is there only when it is made. */
    record Shown(
            String name,
            Asker.Role role,
            @Nullable String user,
            Instant created,
            @Nullable Instant expires,
            @Nullable String token) {

        static Shown of(Token kept, @Nullable String secret) {
            return new Shown(kept.name(), kept.role(), kept.user(), kept.created(), kept.expires(), secret);
        }
    }

    record Listing(List<Shown> tokens) {}

    private final Host host;
    private final Terminal terminal;

    TokenCommand(Host host, Terminal terminal) {
        this.host = host;
        this.terminal = terminal;
    }

    @Command(name = "create", description = "Make a token and print it. Only its hash is kept.")
    void create(
            @Parameters(paramLabel = "NAME", description = "Who or what will hold it. Changes are recorded under this.")
                    String name,
            @Option(
                            names = "--role",
                            required = true,
                            paramLabel = "ROLE",
                            description = "operator (sees all and steers), viewer (sees all) or user (own jobs only).")
                    String role,
            @Option(
                            names = "--user",
                            paramLabel = "ACCOUNT",
                            description = "For the role user: whose jobs it shows. Default: NAME.")
                    @Nullable
                    String user,
            @Option(
                            names = "--for",
                            paramLabel = "TIME",
                            description = "How long it works, like 90d. Default: for ever.")
                    @Nullable
                    Duration life,
            @Option(names = "--json", description = "Print it in a JSON object.") boolean json,
            @Mixin ConfigOption config) {
        Token.Issued issued = issue(holder(name, role, user), life);
        Site site = config.site(host);
        TokenFiles tokens = new TokenFiles(site);
        OwnAccount.require(host, site.dataDir(), "a token");
        try {
            tokens.add(issued.token());
        } catch (FileAlreadyExistsException e) {
            throw new UsageException("there is a token named " + name + ". Revoke it, or choose another name.", e);
        } catch (IOException e) {
            throw cannotUse(tokens, e);
        }
        terminal.out().println(json ? Json.text(Shown.of(issued.token(), issued.secret())) : issued.secret());
    }

    @Command(name = "list", description = "List the tokens, without their secrets.")
    void list(
            @Option(names = "--json", description = "Print one JSON object.") boolean json,
            @Mixin ConfigOption config) {
        TokenFiles tokens = new TokenFiles(config.site(host));
        List<Token> all = new ArrayList<>();
        try {
            for (String name : tokens.names()) {
                tokens.named(name)
                        .ifPresentOrElse(
                                all::add,
                                () -> terminal.note("the file of " + name
                                        + " cannot be read, so it lets nobody in. Unless a later release wrote it, revoke"
                                        + " it and make it again."));
            }
        } catch (IOException e) {
            throw cannotUse(tokens, e);
        }
        if (json) {
            terminal.out()
                    .println(Json.text(new Listing(
                            all.stream().map(token -> Shown.of(token, null)).toList())));
            return;
        }
        Columns table = new Columns("NAME", "ROLE", "USER", "CREATED", "EXPIRES");
        for (Token token : all) {
            table.add(
                    token.name(),
                    token.role().label(),
                    Objects.requireNonNullElse(token.user(), ""),
                    token.created().toString(),
                    token.isExpiredAt(Instant.now()) ? "expired" : Objects.toString(token.expires(), "never"));
        }
        table.print(terminal.out(), "No tokens. Make one with: corewarden token create NAME --role operator");
    }

    @Command(name = "revoke", description = "End a token, and the sessions that it opened.")
    int revoke(@Parameters(paramLabel = "NAME", description = "Its name.") String name, @Mixin ConfigOption config) {
        TokenFiles tokens = new TokenFiles(config.site(host));
        try {
            if (tokens.revoke(name)) {
                terminal.out().println("Revoked " + name + ".");
                return ExitCode.OK;
            }
        } catch (IOException e) {
            throw cannotUse(tokens, e);
        }
        // Not repeated, since it may be the token itself.
        terminal.note("no token has that name. See: corewarden token list");
        return ExitCode.SOFTWARE;
    }

    private static Caller holder(String name, String label, @Nullable String user) {
        Asker.Role role = Stream.of(Asker.Role.values())
                .filter(known -> known.label().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> new UsageException("--role: '" + label + "' is not one of: operator, viewer, user"));
        if (role != Asker.Role.USER) {
            if (user != null) {
                throw new UsageException(
                        "the role " + role.label() + " sees every job. Use --role user, or drop --user.");
            }
            return new Caller(name, role, null);
        }
        if (user != null && (user.isBlank() || !Text.printable(user, 100).equals(user))) {
            throw new UsageException("--user: give the account's name as the scheduler shows it.");
        }
        return new Caller(name, role, Objects.requireNonNullElse(user, name));
    }

    private static Token.Issued issue(Caller holder, @Nullable Duration life) {
        if (life != null && life.toSeconds() < 1) {
            throw new UsageException("--for: the token would never work. Give a time like 90d.");
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        try {
            return Token.issue(holder, now, life == null ? null : now.plus(life));
        } catch (IllegalArgumentException e) {
            throw new UsageException(e.getMessage() + ". Choose another.", e);
        }
    }

    private static StartException cannotUse(TokenFiles tokens, IOException e) {
        return new StartException(
                "the tokens in " + tokens.directory() + " cannot be used (" + Failures.reason(e)
                        + "). Run this where the console runs, as its account.",
                e);
    }
}
