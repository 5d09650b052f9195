package io.corewarden.server.cli;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.bus.control.Exemption;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.NodeQuery;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.run.Role;
import io.corewarden.server.run.StartException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code corewarden} command. Whatever goes wrong ends here, as one message and an exit code. */
@Command(
        name = "corewarden",
        description = "Measures what batch jobs really do with CPUs, and acts through the scheduler.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        footer = "%nExit status: 0 success, 1 a failure or a finding, 2 bad usage or input.")
public final class Cli {

    private Cli() {}

    /** In the order of the help. */
    private static List<Object> commands(Host host, Terminal terminal) {
        return List.of(
                new DemoCommand(host, terminal),
                new InitCommand(host, terminal),
                new DoctorCommand(host, terminal),
                new ServerCommand(host),
                new EnrollCommand(host, terminal),
                new CredentialCommand(host, terminal),
                new TokenCommand(host, terminal),
                new AgentCommand(),
                new CheckConfigCommand(host, terminal),
                new RestoreCommand(host, terminal),
                new WithdrawCommand(host, terminal),
                new SimulateCommand(host, terminal),
                new TestPolicyCommand(host, terminal),
                new InspectCommand(host, terminal),
                new StatusCommand(host, terminal),
                new JobsCommand(host, terminal),
                new UsersCommand(host, terminal),
                new NodesCommand(host, terminal),
                new DecisionsCommand(host, terminal),
                new WhyCommand(host, terminal),
                new ReportCommand(host, terminal),
                new PauseCommand(host, terminal),
                new UnpauseCommand(host, terminal),
                new ExemptCommand(host, terminal),
                new CompletionCommand(terminal));
    }

    /** Every command with its options, from which the man pages are made too. */
    public static CommandLine commandLine(Host host, Terminal terminal) {
        CommandLine line = new CommandLine(new Cli());
        commands(host, terminal).forEach(line::addSubcommand);
        return line;
    }

    /** Runs one command, and returns its exit code. */
    public static int run(Host host, Terminal terminal, String... args) {
        CommandLine line = commandLine(host, terminal);
        accept(line, ClientRole.class);
        accept(line, Role.class);
        accept(line, SchedulerKind.class);
        accept(line, Action.class);
        accept(line, Mode.class);
        accept(line, Exemption.Scope.class);
        accept(line, JobPhase.class);
        accept(line, NodeState.class);
        accept(line, JobQuery.Sort.class);
        accept(line, NodeQuery.Sort.class);
        accept(line, UserQuery.Sort.class);
        line.setOut(terminal.out())
                .setErr(terminal.err())
                .setColorScheme(Help.defaultColorScheme(terminal.colour() ? Help.Ansi.AUTO : Help.Ansi.OFF))
                .setExpandAtFiles(false)
                .registerConverter(Duration.class, Cli::duration)
                .setExecutionStrategy(Cli::execute)
                .setParameterExceptionHandler((e, given) -> badUsage(e, terminal))
                .setExecutionExceptionHandler((e, command, parsed) -> failed(e, terminal));
        try {
            return line.execute(args);
        } catch (LinkageError | AssertionError | VirtualMachineError e) {
            return failed(e, terminal);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    private static int execute(ParseResult parsed) {
        if (CommandLine.printHelpIfRequested(parsed)) {
            return ExitCode.OK;
        }
        if (!parsed.hasSubcommand()) {
            CommandLine root = parsed.commandSpec().commandLine();
            root.usage(root.getErr());
            return ExitCode.USAGE;
        }
        if (!(parsed.subcommand().commandSpec().userObject() instanceof RunsServices)) {
            Logger.getLogger("").setLevel(Level.OFF);
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int badUsage(ParameterException e, Terminal terminal) {
        terminal.note(String.valueOf(e.getMessage()));
        UnmatchedArgumentException.printSuggestions(e, terminal.err());
        terminal.err().println("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        return ExitCode.USAGE;
    }

    private static int failed(Throwable failure, Terminal terminal) {
        boolean badInput = failure instanceof InvalidSettingException
                || failure instanceof UsageException
                || (failure instanceof RefusedException refused && refused.kind() == RefusedException.Kind.INVALID);
        if (badInput
                || failure instanceof RefusedException
                || failure instanceof BusException
                || failure instanceof StartException) {
            terminal.note(String.valueOf(failure.getMessage()));
        } else {
            StackTraceElement[] frames = failure.getStackTrace();
            terminal.note("unexpected " + Text.printable(failure.toString(), 500)
                    + (frames.length == 0 ? "" : " in " + frames[0]));
        }
        return badInput ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    private static Duration duration(String text) {
        try {
            return Durations.parse(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    private static <E extends Enum<E>> void accept(CommandLine line, Class<E> type) {
        line.registerConverter(type, text -> Choices.parse(text, type));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Cli.class.getPackage().getImplementationVersion();
            return new String[] {"corewarden " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
