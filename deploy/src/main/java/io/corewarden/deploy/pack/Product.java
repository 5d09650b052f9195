package io.corewarden.deploy.pack;

import java.util.List;

/** What a site installs. The server's files include the agent's, which its demo runs. */
enum Product {
    AGENT(
            "corewarden-agent",
            "corewarden-agent",
            "Measures what a node's batch jobs do with its CPUs",
            "The node agent of Corewarden. It reads /proc, names each process's job and sends\n"
                    + "samples to the server. It never acts.",
            List.of("corewarden-agent.service"),
            List.of("java.base")),
    SERVER(
            "corewarden-server",
            "corewarden",
            "Finds greedy jobs and lends CPUs on Slurm, PBS and Grid Engine",
            "The server, console and command line of Corewarden. It compares what batch jobs use\n"
                    + "with what they were granted, and acts through the scheduler once it is told to.",
            List.of("corewarden-server.service", "corewarden-restore.service", "corewarden-restore.timer"),
            // All of Java SE, since a plugin may use any of it.
            List.of("java.se", "jdk.charsets", "jdk.naming.dns", "jdk.net", "jdk.zipfs"));

    final String packageName;
    final String command;
    final String summary;
    final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    final List<String> units;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    final List<String> ownModules;

    Product(
            String packageName,
            String command,
            String summary,
            String description,
            List<String> units,
            List<String> ownModules) {
        this.packageName = packageName;
        this.command = command;
        this.summary = summary;
        this.description = description;
        this.units = units;
        this.ownModules = ownModules;
    }

    /** Where the .deb and the .rpm put it, and the units expect it. */
    String home() {
        return "/usr/lib/" + packageName;
    }
}
