package io.corewarden.server.config;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The {@code console} section.
 *
 * @param url as a browser writes its origin: in lower case, with no path and no usual port
 * @param tls empty to go by the address
 * @param unusableFiles what is wrong with the files it names, which must not keep the other roles from starting
 */
public record ConsoleSection(
        Optional<URI> url,
        Set<String> names,
        Optional<Tls> tls,
        Optional<SiteCertificate> certificate,
        Duration sessionIdle,
        Duration sessionMax,
        Optional<OidcSection> oidc,
        List<String> unusableFiles) {

    /** Who does TLS, where the site has no certificate for us. */
    public enum Tls {
        SELF_SIGNED,
        PROXY
    }

    private static final Duration MIN_SESSION = Duration.ofMinutes(1);
    private static final Duration MAX_SESSION = Duration.ofDays(30);

    static ConsoleSection read(Settings console, Path base) {
        NamedFiles files = new NamedFiles(base);
        Optional<URI> url = url(console);
        Optional<Tls> tls = console.choice("tls", List.of(Tls.values()));
        if (tls.isPresent() && console.has(SiteCertificate.CERTIFICATE)) {
            throw console.invalid("tls", "certificate-file already says how TLS is done. Keep one of the two.");
        }
        Optional<SiteCertificate> certificate = SiteCertificate.read(console, files);
        if (tls.equals(Optional.of(Tls.PROXY)) && url.isEmpty()) {
            throw console.invalid("tls", "behind a proxy the console must know its address. Set console.url too.");
        }
        if ((tls.isPresent() || certificate.isPresent())
                && url.filter(ConsoleSection::isPlain).isPresent()) {
            throw console.invalid("url", "the console is reached by TLS. Begin this with https://.");
        }
        return new ConsoleSection(
                url,
                names(console),
                tls,
                certificate,
                console.duration("session-idle", Duration.ofHours(2), MIN_SESSION, MAX_SESSION),
                console.duration("session-max", Duration.ofHours(12), MIN_SESSION, MAX_SESSION),
                OidcSection.read(console, files),
                files.unusable());
    }

    public void requireUsableFiles() {
        if (!unusableFiles.isEmpty()) {
            throw new InvalidSettingException(unusableFiles.get(0));
        }
    }

    public static boolean isPlain(URI url) {
        return url.getScheme().equals("http");
    }

    /** An address that a login may travel to. */
    static URI webAddress(Settings section, String key, String text) {
        URI url;
        try {
            url = new URI(text.strip());
        } catch (URISyntaxException e) {
            throw notAnAddress(section, key);
        }
        if (url.getHost() == null
                || !String.valueOf(url.getScheme()).matches("https?")
                || url.getUserInfo() != null
                || url.getQuery() != null
                || url.getFragment() != null) {
            throw notAnAddress(section, key);
        }
        if (isPlain(url) && !url.getHost().matches("(.+\\.)?localhost|127(\\.\\d+){3}|\\[::1]")) {
            throw section.invalid(key, "logins would cross the network in clear. Begin this with https://.");
        }
        return url;
    }

    private static InvalidSettingException notAnAddress(Settings section, String key) {
        return section.invalid(key, "this is not a plain web address. Write it like https://head.example.org:9470.");
    }

    private static Optional<URI> url(Settings console) {
        return console.text("url").map(text -> {
            URI url = webAddress(console, "url", text.toLowerCase(Locale.ROOT));
            if (!url.getPath().matches("/?")) {
                throw console.invalid(
                        "url", "the console cannot live under a path. Give it a name or a port of its own.");
            }
            boolean usualPort = url.getPort() == -1 || url.getPort() == (isPlain(url) ? 80 : 443);
            return URI.create(url.getScheme() + "://" + url.getHost() + (usualPort ? "" : ":" + url.getPort()));
        });
    }

    private static Set<String> names(Settings console) {
        try {
            return console.texts("names", List.of()).stream()
                    .map(name -> Endpoint.parse(name, Site.DEFAULT_HTTP.port()).host())
                    .collect(Collectors.toUnmodifiableSet());
        } catch (IllegalArgumentException e) {
            throw console.invalid(
                    "names", "one of these is not a host name. Write them like [head, head.example.org].");
        }
    }
}
