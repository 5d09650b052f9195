package io.corewarden.agent.send;

import io.corewarden.agent.link.Links;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Reloaded;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.text.Text;
import java.io.IOException;
import java.nio.file.Path;

/** The agent's credential, which may be replaced while it runs. One that it could not use replaces nothing. */
public final class AgentCredential {

    private static final String CURE = ". Make one for an agent with: corewarden enroll --out FILE";

    private AgentCredential() {}

    /** Fails with a message that names the file, the cause and the cure. */
    public static Reloaded<Credential> watch(Path file, String node) throws IOException {
        return Reloaded.from(file, changed -> read(changed, node));
    }

    private static Credential read(Path file, String node) throws IOException {
        Credential credential = Credential.read(file);
        if (!credential.role().equals("agent")) {
            throw new IOException(
                    file + " is a credential for the role '" + Text.printable(credential.role(), 64) + "'" + CURE);
        }
        SampleKey key = credential.key();
        if (key != null && !key.signsFor(node)) {
            throw new IOException(file + " is for the node '" + Text.printable(String.valueOf(credential.node()), 64)
                    + "', and cannot speak for " + node + CURE + " --node " + node);
        }
        try {
            Links.open(credential.bus()).close();
        } catch (RuntimeException e) {
            // A name that does not resolve may mend by itself.
            if (Trouble.of(e) != Trouble.NO_ADDRESS) {
                throw new IOException(file + " has a setting that Kafka refuses: " + Trouble.detail(e) + CURE, e);
            }
        }
        return credential;
    }
}
