package io.corewarden.server.cli;

import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --config}, for every command that needs a site. */
final class ConfigOption {

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The site's configuration. Default: ./corewarden.yaml, else"
                    + " /etc/corewarden/corewarden.yaml, else the defaults.")
    @Nullable
    Path file;

    Site site(Host host) {
        return file == null ? Site.find(host) : Site.read(file, host);
    }
}
