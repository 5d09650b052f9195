package io.corewarden.server.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = {"Print tab completion for bash and zsh.", "Use it with: source <(corewarden completion)"})
final class CompletionCommand implements Runnable {
    private final Terminal terminal;

    @Spec
    CommandSpec spec = CommandSpec.create();

    CompletionCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        CommandLine root = spec.root().commandLine();
        spellChoices(root);
        terminal.out().println(AutoComplete.bash(root.getCommandName(), root));
    }

    /** Picocli would offer an enum's constants as Java spells them. */
    private static void spellChoices(CommandLine command) {
        CommandSpec described = command.getCommandSpec();
        for (OptionSpec option : List.copyOf(described.options())) {
            Class<?> type = option.auxiliaryTypes()[0];
            if (type.isEnum()) {
                described.remove(option);
                described.addOption(option.toBuilder()
                        .completionCandidates(Choices.of(type))
                        .build());
            }
        }
        command.getSubcommands().values().forEach(CompletionCommand::spellChoices);
    }
}
