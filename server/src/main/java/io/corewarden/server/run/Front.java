package io.corewarden.server.run;

import io.corewarden.console.access.ConsoleSettings;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.ConsoleSection;
import io.corewarden.server.config.ConsoleSection.Tls;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.OidcSection;
import io.corewarden.server.config.SiteCertificate;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** How a process meets the web: with TLS or without, and under which names. */
record Front(Launch launch) {

    private static final Logger LOG = System.getLogger(Front.class.getName());

    /** Whether it does TLS itself. Without the console there is no login to protect. */
    boolean doesTls() {
        if (!launch.roles().contains(Role.CONSOLE) || isBehindProxy()) {
            return false;
        }
        return section().tls().isPresent()
                || section().certificate().isPresent()
                || !launch.http().isSpelledAsLoopback()
                || section().url().filter(url -> !ConsoleSection.isPlain(url)).isPresent();
    }

    /** The address of the listener itself. */
    String address() {
        Endpoint listen = launch.http();
        return (doesTls() ? "https://" : "http://")
                + (listen.isWildcard() ? new Endpoint(machineName(), listen.port()) : listen);
    }

    /** The address to give to people. */
    String url() {
        return section().url().map(URI::toString).orElseGet(this::address);
    }

    ConsoleSettings settings() {
        return new ConsoleSettings(
                launch.http().port(),
                doesTls() || isBehindProxy(),
                section().url(),
                names(),
                section().sessionIdle(),
                section().sessionMax(),
                section().oidc().map(OidcSection::settings));
    }

    /** The site's if it can be used, or else one of our own: a bad file must not keep the executor down. */
    Optional<SiteCertificate> certificate() {
        if (!doesTls()) {
            return Optional.empty();
        }
        if (section().url().filter(ConsoleSection::isPlain).isPresent()) {
            throw new StartException("on " + launch.http() + " the console does TLS. Begin console.url with https://.");
        }
        return section()
                .certificate()
                .filter(files -> files.trouble().isEmpty())
                .or(() -> Optional.of(selfSigned()));
    }

    private SiteCertificate selfSigned() {
        Path directory = launch.site().dataDir().resolve("console/tls");
        try {
            SelfSigned own = SelfSigned.ensure(directory, names(), Instant.now());
            LOG.log(
                    Level.INFO,
                    "The console signs its own certificate, " + own.certificateFile() + ". Its SHA-256 is "
                            + own.fingerprint() + ".");
            return new SiteCertificate(own.certificateFile(), own.keyFile());
        } catch (IOException e) {
            throw new StartException(
                    "the console cannot keep a certificate in " + directory + " (" + Failures.reason(e)
                            + "). Set data-dir to a directory that this account can write.",
                    e);
        }
    }

    private Set<String> names() {
        Set<String> names = new TreeSet<>(section().names());
        names.add("localhost");
        names.add(Endpoint.LOOPBACK);
        names.add(launch.http().isWildcard() ? machineName() : launch.http().host());
        section().url().ifPresent(url -> names.add(url.getHost().replaceAll("[\\[\\]]", "")));
        return names;
    }

    private boolean isBehindProxy() {
        return section().tls().equals(Optional.of(Tls.PROXY));
    }

    private ConsoleSection section() {
        return launch.site().console();
    }

    private static String machineName() {
        return Host.machineName().orElse("localhost");
    }
}
