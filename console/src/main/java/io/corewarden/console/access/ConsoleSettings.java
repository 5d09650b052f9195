package io.corewarden.console.access;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * How the console is reached.
 *
 * @param port that it listens on
 * @param secure whether browsers reach it by HTTPS, be it its own or a proxy's
 * @param url the address that the site gives out, with no path
 * @param names the host names that it answers to, in lower case, besides {@code localhost} and addresses
 */
public record ConsoleSettings(
        int port,
        boolean secure,
        Optional<URI> url,
        Set<String> names,
        Duration sessionIdle,
        Duration sessionMax,
        Optional<OidcSettings> oidc) {

    public ConsoleSettings {
        names = Set.copyOf(names);
    }

    /** Browsers keep cookies by host alone, so the port tells two consoles on one host apart. */
    String cookie(String purpose) {
        return (secure ? "__Host-" : "") + "corewarden-" + port + "-" + purpose;
    }

    /** The origin of a page that was asked for with this {@code Host} header. */
    String origin(String host) {
        return (secure ? "https://" : "http://") + host;
    }
}
