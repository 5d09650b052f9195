package io.corewarden.server.demo;

import io.corewarden.server.broker.ClientRole;
import io.corewarden.server.broker.Enrolment;
import io.corewarden.server.broker.SecretFiles;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import io.corewarden.server.run.StartException;
import java.io.IOException;
import java.nio.file.Path;

/** The real agent, enrolled and started as on any node. */
final class AgentProcess implements AutoCloseable {

    /** The agent ends when the shell's input does, which is when the demo ends, however that comes about. */
    private static final String KEEPER = "trap '' INT HUP; \"$@\" & read -r _; kill $!; wait";

    private final Process keeper;

    private AgentProcess(Process keeper) {
        this.keeper = keeper;
    }

    /** The agent's launcher, whose place our own launcher passes in. */
    static String launcher() {
        String launcher = System.getProperty("corewarden.agent");
        if (launcher == null) {
            throw new StartException(
                    "the demo cannot find the agent. Start it through the launcher: ./corewarden demo");
        }
        return launcher;
    }

    static AgentProcess start(String node, Workspace workspace) throws IOException {
        Path credential = workspace.directory().resolve("agent.credential");
        Site site = Site.read(workspace.configuration(), Host.current());
        SecretFiles.create(
                credential, Enrolment.enroll(site, ClientRole.AGENT, node).toFileText());
        ProcessBuilder builder = new ProcessBuilder(
                "/bin/sh",
                "-c",
                KEEPER,
                "keeper",
                launcher(),
                "--credential=" + credential,
                "--interval=1s",
                "--metrics=off",
                "--job-variable=" + RealJobs.JOB_VARIABLE);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return new AgentProcess(builder.redirectErrorStream(true)
                .redirectOutput(workspace.agentLog().toFile())
                .start());
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
        keeper.onExit().join();
    }
}
