package io.corewarden.server.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here listens. */
class FrontTest {

    private final Instant now = Instant.now();

    @TempDir
    Path directory;

    private Front front(String listen, String console, Role role) throws IOException {
        Host host = new Host(Map.of(), directory, false, directory.resolve("absent.yaml"));
        Path file = Files.writeString(
                directory.resolve("site.yaml"),
                "data-dir: data\nhttp: {listen: '%s'}\nconsole: %s".formatted(listen, console));
        Site site = Site.read(file, host);
        return new Front(new Launch(site, host, Set.of(role), Optional.empty(), site.http(), Optional.empty()));
    }

    private Front front(String console) throws IOException {
        return front("127.0.0.1", console, Role.CONSOLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1 | {}                                            | CONSOLE | false | false
            [::1]     | {url: "http://localhost:8000"}                | CONSOLE | false | false
            0.0.0.0   | {}                                            | CONSOLE | true  | true
            head      | {}                                            | CONSOLE | true  | true
            127.0.0.1 | {url: "https://head.example.org"}             | CONSOLE | true  | true
            0.0.0.0   | {url: "https://head.example.org", tls: proxy} | CONSOLE | false | true
            0.0.0.0   | {tls: self-signed}                            | ENGINE  | false | false
            """)
    void beyondLoopbackALoginIsInClearOnlyToAProxy(
            String listen, String console, Role role, boolean doesTls, boolean secureCookies) throws IOException {
        Front front = front(listen, console, role);

        assertThat(front.certificate().isPresent()).isEqualTo(doesTls);
        assertThat(front.settings().secure()).isEqualTo(secureCookies);
    }

    @Test
    void theAddressIsSpelledAsABrowserSpellsItsOrigin() throws IOException {
        Front front = front("{url: 'HTTPS://Head.Example.org:443/', names: [Head]}");

        assertThat(front.url()).isEqualTo("https://head.example.org");
        assertThat(front.settings().names()).contains("head.example.org", "head");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {url: "http://head.example.org"}                                       | in clear
            {url: head.example.org}                                                | Write it like https://
            {url: "https://head.example.org/corewarden"}                           | cannot live under a path
            {tls: proxy}                                                           | Set console.url too
            {tls: self-signed, url: "http://localhost"}                            | Begin this with https://
            {tls: self-signed, certificate-file: a, key-file: b}                   | Keep one
            {key-file: b}                                                          | TLS needs both
            {names: ["*.example.org"]}                                             | not a host name
            {oidc: {client-id: c}}                                                 | provider's address
            {oidc: {issuer: "http://id.example.org", client-id: c}}                | in clear
            {oidc: {issuer: "https://id.example.org", client-id: c}}               | nobody could log in
            {oidc: {issuer: "https://i", client-id: c, client-secret: s}}          | client-secret-file
            {oidc: {issuer: "https://i", client-id: c, default-role: operator}}    | viewer
            """)
    void aWrongSettingIsRefusedWithItsCure(String console, String cure) {
        assertThatThrownBy(() -> front(console)).hasMessageContainingAll("console.", cure);
    }

    @Test
    void aKeyOfAnotherCertificateIsNoticedBeforeAnyHandshake() throws IOException {
        SelfSigned one = SelfSigned.ensure(directory.resolve("one"), Set.of("head"), now);
        SelfSigned.ensure(directory.resolve("two"), Set.of("head"), now);
        Front right = front("{certificate-file: one/certificate.pem, key-file: one/key.pem}");
        Front wrong = front("{certificate-file: one/certificate.pem, key-file: two/key.pem}");

        assertThat(right.certificate().orElseThrow().keyFile()).isEqualTo(one.keyFile());
        assertThat(wrong.certificate().orElseThrow().keyFile()).startsWith(directory.resolve("data"));
        assertThatThrownBy(wrong.launch().site().console()::requireUsableFiles)
                .hasMessageContaining("the key is not this certificate's");
    }

    @Test
    void ourCertificateIsKeptUntilItsNamesChangeOrItGrowsOld() throws IOException {
        SelfSigned first = SelfSigned.ensure(directory, Set.of("head"), now);
        assertThat(SelfSigned.ensure(directory, Set.of("head"), now.plus(Duration.ofDays(300))))
                .isEqualTo(first);

        SelfSigned renamed = SelfSigned.ensure(directory, Set.of("login"), now);
        assertThat(renamed).isNotEqualTo(first);
        assertThat(SelfSigned.ensure(directory, Set.of("login"), now.plus(Duration.ofDays(500))))
                .isNotEqualTo(renamed);
    }

    @Test
    void theFirstTokenIsMadeOnceAndShownOnlyOnATerminal() throws IOException {
        TokenFiles tokens = new TokenFiles(front("{}").launch().site());
        FirstToken first = FirstToken.make(tokens, now).orElseThrow();

        assertThat(first.announcement("here", true)).contains(first.secret());
        assertThat(first.announcement("here", false)).doesNotContain(first.secret());
        assertThat(first.file()).content().isEqualToIgnoringNewLines(first.secret());

        tokens.revoke(FirstToken.NAME);
        assertThat(first.file()).doesNotExist();
        assertThat(FirstToken.make(tokens, now)).isEmpty();
    }
}
