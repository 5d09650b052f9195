package io.corewarden.server.cli;

import io.corewarden.console.answer.Intervention;
import io.corewarden.server.config.Host;
import picocli.CommandLine.Option;

/** What the commands that steer share. */
final class OrderOptions {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the record.")
    String reason = "";

    @Option(names = "--json", description = "Print the record of this order.")
    boolean json;

    /** Under sudo, the person says more than the account does. */
    static String operator(Host host) {
        String account = System.getProperty("user.name");
        String person = host.environment().getOrDefault("SUDO_USER", "");
        return person.isEmpty() || person.equals(account)
                ? account + " (command line)"
                : person + " (command line, as " + account + ")";
    }

    void confirm(Terminal terminal, Intervention record, String words) {
        if (json) {
            terminal.json(record);
        } else {
            terminal.say(words);
        }
    }
}
