package io.corewarden.server.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.server.cli.Cli;
import io.corewarden.server.cli.Terminal;
import io.corewarden.server.config.Host;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** The manual's table of commands has them all, and no flag that is not there. */
class CommandsTest {

    private final PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    private final Map<String, CommandLine> commands =
            Cli.commandLine(Host.current(), new Terminal(nowhere, nowhere)).getSubcommands();
    private final List<String> usages = Page.read(Page.ROOT.resolve("docs/configuration.md")).tables().stream()
            .filter(table -> table.get(0).get(0).equals("Command"))
            .flatMap(List::stream)
            .flatMap(row -> Page.found("`([^`]+)`", row.get(0)).stream())
            .toList();

    private static String commandOf(String usage) {
        return usage.split(" ", 2)[0];
    }

    @Test
    void itListsEveryCommand() {
        assertThat(usages).map(CommandsTest::commandOf).hasSameElementsAs(commands.keySet());
    }

    @Test
    void eachFlagIsItsCommands() {
        // The agent reads its own flags.
        assertThat(usages)
                .filteredOn(usage -> !usage.startsWith("agent"))
                .allSatisfy(usage -> assertThat(Page.found("(--[a-z-]+)", usage))
                        .isSubsetOf(commands.get(commandOf(usage))
                                .getCommandSpec()
                                .optionsMap()
                                .keySet()));
    }
}
