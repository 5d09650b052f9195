package io.corewarden.deploy.pack;

import io.corewarden.server.cli.Cli;
import io.corewarden.server.cli.Terminal;
import io.corewarden.server.config.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Man pages, made of what {@code --help} is made of, so that the two cannot differ. */
record ManPages(Release release) {

    private static final String AGENT = "corewarden-agent";
    private static final String EXIT_STATUS =
            section("EXIT STATUS") + "0 is success, 1 a failure or a finding, and 2 bad usage or input.\n";

    /** Each page's name and text. */
    Map<String, String> of(Product product, Path agentLauncher) throws IOException {
        Map<String, String> pages = product == Product.SERVER ? ofCommands() : new TreeMap<>();
        ProcessBuilder help = new ProcessBuilder(agentLauncher.toString(), "--help");
        help.environment().put("JAVA_HOME", System.getProperty("java.home"));
        pages.put(AGENT, ofAgent(Programs.run(help)));
        return pages;
    }

    Map<String, String> ofCommands() {
        PrintWriter unused = new PrintWriter(Writer.nullWriter());
        CommandLine root = Cli.commandLine(Host.current(), new Terminal(unused, unused));
        Map<String, String> pages = new TreeMap<>();
        pages.put(root.getCommandName(), page(root));
        root.getSubcommands().values().forEach(command -> pages.put(nameOf(command), page(command)));
        return pages;
    }

    /** The agent is too lean for picocli. Its help has three parts: the usage, a description and the options. */
    String ofAgent(String help) {
        List<String> parts = List.of(help.split("\n\n", 3));
        String usage = parts.get(0).replaceAll("(?m)^(Usage:)? *corewarden agent", AGENT);
        return head(AGENT, Product.AGENT.summary)
                + section("SYNOPSIS") + verbatim(usage)
                + section("DESCRIPTION") + escaped(parts.get(1)) + "\n"
                + section("OPTIONS") + verbatim(parts.get(2).stripTrailing().stripIndent())
                + section("FILES")
                + entry("/etc/corewarden/agent.credential", "The credential that corewarden-agent.service uses.")
                + entry(
                        "/etc/corewarden/agent.env",
                        "That service's options, as COREWARDEN_AGENT_ARGS, and Java's, as COREWARDEN_AGENT_OPTS.")
                + EXIT_STATUS
                + section("SEE ALSO") + ".BR corewarden\\-enroll (1)\n";
    }

    private String page(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        List<String> description = List.of(spec.usageMessage().description());
        String synopsis =
                new CommandLine.Help(spec, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF)).synopsis(0);
        StringBuilder page = new StringBuilder(head(nameOf(command), description.get(0)))
                .append(section("SYNOPSIS") + escaped(synopsis))
                .append(section("DESCRIPTION"));
        description.forEach(paragraph -> page.append(".PP\n" + escaped(formatted(paragraph)) + "\n"));
        if (!command.getSubcommands().isEmpty()) {
            page.append(section("COMMANDS"));
            command.getSubcommands()
                    .values()
                    .forEach(sub -> page.append(entry(
                            nameOf(sub) + "(1)",
                            sub.getCommandSpec().usageMessage().description()[0])));
        }
        page.append(section("OPTIONS"));
        for (ArgSpec argument : spec.args()) {
            if (!argument.hidden()) {
                page.append(entry(labelOf(argument), String.join(" ", argument.description())));
            }
        }
        return page
                + EXIT_STATUS
                + section("SEE ALSO")
                + (spec.parent() == null ? "" : ".BR corewarden (1).\n")
                + escaped("The manual is in /usr/share/doc/corewarden-server/manual.\n");
    }

    private static String labelOf(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            return String.join(", ", option.names()) + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
        }
        return argument.paramLabel();
    }

    private static String nameOf(CommandLine command) {
        return command.getCommandSpec().qualifiedName("-");
    }

    private String head(String name, String summary) {
        return ".TH %s 1 %s \"Corewarden %s\" \"Corewarden Manual\"\n.nh\n.ad l\n"
                        .formatted(
                                name.toUpperCase(Locale.ROOT),
                                LocalDate.ofInstant(release.time(), ZoneOffset.UTC),
                                release.version())
                + section("NAME") + escaped(name) + " \\- " + escaped(summary.replaceFirst("\\.$", "")) + "\n";
    }

    private static String section(String title) {
        return ".SH \"" + title + "\"\n";
    }

    private static String entry(String label, String text) {
        return ".TP\n\\fB" + escaped(label) + "\\fR\n" + escaped(formatted(text)) + "\n";
    }

    private static String verbatim(String text) {
        return ".nf\n" + text.lines().map(line -> "\\&" + inline(line) + "\n").collect(Collectors.joining()) + ".fi\n";
    }

    /** Picocli's descriptions are format strings. */
    private static String formatted(String text) {
        return text.replace("%n", "\n").replace("%%", "%");
    }

    /** A line that begins with a dot or an apostrophe would be a request, and one with a blank would break. */
    private static String escaped(String text) {
        return inline(text).replaceAll("(?m)^ +", "").replaceAll("(?m)^\\.", "\\\\&.");
    }

    private static String inline(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
    }
}
