package io.corewarden.server.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** Only a line in the help. The agent is a small program of its own, which the launcher runs in place of this one. */
@Command(name = "agent", description = "Measure this node's processes and send the samples to the bus.")
final class AgentCommand implements Runnable {

    @Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    public void run() {
        throw new UsageException("the agent is a program of its own. Run it through the launcher, as"
                + " ./corewarden agent, or as corewarden-agent.");
    }
}
