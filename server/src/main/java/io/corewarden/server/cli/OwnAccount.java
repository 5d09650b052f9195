package io.corewarden.server.cli;

import io.corewarden.server.config.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Root can write anywhere, but would leave a private file that the server's account cannot read. */
final class OwnAccount {

    private OwnAccount() {}

    /** {@code what} is about to be written, such as "a token". */
    static void require(Host host, Path dataDir, String what) {
        String owner;
        try {
            owner = Files.getOwner(dataDir).getName();
        } catch (IOException notThereYet) {
            return;
        }
        if (host.isRoot() && !owner.equals(System.getProperty("user.name"))) {
            throw new UsageException(dataDir + " belongs to " + owner + ", who could not read " + what
                    + " made by root. Run this with: sudo -u " + owner);
        }
    }
}
