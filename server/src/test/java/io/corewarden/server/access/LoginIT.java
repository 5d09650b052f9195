package io.corewarden.server.access;

import static io.corewarden.server.access.Client.bearer;
import static io.corewarden.server.access.Client.header;
import static io.corewarden.server.access.Client.location;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.console.ask.Asker;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.system.LocalSite;
import io.corewarden.server.system.Program;
import java.io.IOException;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A console that runs alone, with its own certificate and a real OpenID Connect provider. */
class LoginIT {

    private static final String ME = "/api/v1/me";
    private static final String REALM = "lab";
    private static final String CLIENT = "corewarden";
    private static final String CLIENT_SECRET = "known-to-the-provider";

    @TempDir
    static Path directory;

    private static MockOAuth2Server provider;
    private static LocalSite site;
    private static Program console;
    private static String url;
    private static String whileProviderWasDown;

    private Client browser;

    @BeforeAll
    static void start() throws Exception {
        int providerPort = Endpoint.freeOnLoopback().port();
        Files.writeString(directory.resolve("secret"), CLIENT_SECRET + "\r\n");
        site = new LocalSite(directory);
        site.configure("""
                bus: {listen: "%s"}
                console:
                  tls: self-signed
                  oidc:
                    issuer: http://localhost:%d/lab
                    client-id: corewarden
                    client-secret-file: secret
                    user-suffix: "@example.org"
                    operators: [admins]
                    users: [chemists]
                """.formatted(Endpoint.freeOnLoopback(), providerPort));
        site.startReady("broker", "broker");
        console = site.start("console", "console").awaitText("Log in at");
        url = site.url("console").replace("http:", "https:");

        Client first = newBrowser();
        LocalSite.eventually()
                .ignoreExceptions()
                .until(() -> first.get("/q/health/ready").statusCode() == 200);
        whileProviderWasDown = location(first.get("/session/oidc"));
        provider = new MockOAuth2Server();
        provider.start(InetAddress.getLoopbackAddress(), providerPort);
        LocalSite.eventually().until(() -> location(first.get("/session/oidc")).contains("/lab/authorize"));
    }

    @AfterAll
    static void stop() {
        site.close();
        if (provider != null) {
            provider.shutdown();
        }
    }

    @BeforeEach
    void openBrowser() throws Exception {
        browser = newBrowser();
    }

    private static Client newBrowser() throws Exception {
        return new Client(url, directory.resolve("data/console/tls/certificate.pem"));
    }

    private static Map<String, Object> person(String name, String group) {
        return Map.of("preferred_username", name + "@example.org", "groups", List.of(group));
    }

    private static void nextAtProvider(Map<String, Object> claims) {
        provider.enqueueCallback(new DefaultOAuth2TokenCallback(REALM, "subject", "JWT", List.of(CLIENT), claims));
    }

    /** Goes to the provider, and gives the address that it sends the browser back to. */
    private String visitProvider() throws Exception {
        String away = location(browser.get("/session/oidc?next=/jobs"));
        assertThat(away).contains("code_challenge_method=S256", "nonce=", "state=");
        return location(browser.get(away));
    }

    @Test
    void itIsReadyAloneAndSpeaksNothingButTls() {
        LocalSite.eventually()
                .untilAsserted(() -> assertThat(browser.get("/q/health/ready"))
                        .returns(200, HttpResponse::statusCode)
                        .satisfies(ready -> assertThat(ready.body()).contains("console"))
                        .satisfies(ready -> assertThat(ready.sslSession()).isPresent()));

        assertThatThrownBy(() -> new Client(site.url("console")).get("/login")).isInstanceOf(IOException.class);
    }

    @Test
    void aProcessWithoutTheRoleHasNoneOfItsRoutes() throws Exception {
        Client other = new Client(site.url("broker"));

        for (Route route : Route.ALL) {
            String path = route.path().replaceAll("\\{.*}", "x");
            assertThat(other.send(route.method(), path, "", bearer(site.token()))
                            .statusCode())
                    .as(route.toString())
                    .isEqualTo(404);
        }
        assertThat(other.get("/q/metrics").statusCode()).isEqualTo(200);
    }

    @Test
    void theFirstTokenIsItsOwnersAloneAndReachesNoLog() throws Exception {
        Path file = directory.resolve("data/console/first-token");
        browser.logIn(site.token(), "/");

        assertThat(browser.get(ME).body()).contains("\"admin\"", "\"operator\"");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(console.out() + console.err()).contains(file.toString()).doesNotContain("cw_", CLIENT_SECRET);
    }

    @Test
    void aLogoutEndsTheSessionEvenForWhoeverCopiedTheCookie() throws Exception {
        HttpResponse<String> login = browser.logIn(site.token(), "/jobs?user=bob");
        String cookie = header(login, "Set-Cookie");
        String[] copy = {"Cookie", cookie.replaceFirst(";.*", "")};
        assertThat(location(login)).isEqualTo("/jobs?user=bob");
        assertThat(cookie).startsWith("__Host-").contains("Secure", "HTTPOnly", "SameSite=Lax");
        assertThat(newBrowser().get(ME, copy).statusCode()).isEqualTo(200);

        browser.submit("/session/logout", "");

        assertThat(newBrowser().get(ME, copy).statusCode()).isEqualTo(401);
    }

    @Test
    void aWrongTokenLeadsBackToTheLoginPage() throws Exception {
        HttpResponse<String> login = browser.logIn("wrong", "/jobs");

        assertThat(location(login)).matches("/login\\?next=%2Fjobs&error=(bad-token|too-many-failures)");
        assertThat(header(login, "Set-Cookie")).isEmpty();
    }

    @Test
    void revokingATokenEndsItsSessionAtOnce() throws Exception {
        browser.logIn(site.token("carol", Asker.Role.VIEWER), "/");
        assertThat(browser.get(ME).statusCode()).isEqualTo(200);

        Program.start("revoke", "token", "revoke", "carol", "--config=" + directory.resolve("corewarden.yaml"))
                .succeeds();

        assertThat(browser.get(ME).statusCode()).isEqualTo(401);
    }

    @Test
    void aProviderThatIsDownKeepsNothingElseFromStarting() {
        assertThat(whileProviderWasDown).isEqualTo("/login?error=provider-down");
        assertThat(console.err()).contains("Check console.oidc.issuer");
    }

    @Test
    void aBrowserComesBackFromTheProviderWithARoleAndAnAccount() throws Exception {
        nextAtProvider(person("bob", "chemists"));

        assertThat(location(browser.get(visitProvider()))).isEqualTo("/jobs");
        assertThat(browser.get(ME).body())
                .isEqualTo("{\"name\":\"bob\",\"role\":\"user\",\"user\":\"bob\",\"via\":\"oidc\"}");
    }

    @Test
    void whoeverHasNoListedGroupGetsNoSession() throws Exception {
        nextAtProvider(person("carol", "guests"));

        assertThat(location(browser.get(visitProvider()))).endsWith("error=no-role");
        assertThat(browser.get(ME).statusCode()).isEqualTo(401);
    }

    @Test
    void aLoginCanBeFinishedOnlyInTheBrowserThatBeganIt() throws Exception {
        String back = visitProvider();
        Client other = newBrowser();
        String othersState = location(other.get("/session/oidc")).replaceFirst(".*(state=\\w+).*", "$1");

        assertThat(location(newBrowser().get(back))).endsWith("error=stale-login");
        assertThat(location(other.get(back.replaceFirst("state=\\w+", othersState))))
                .endsWith("error=provider-refused");
    }

    @Test
    void anIdTokenOfAnotherLoginIsRefused() throws Exception {
        nextAtProvider(Map.of("preferred_username", "alice", "groups", "admins", "nonce", "another"));

        assertThat(location(browser.get(visitProvider()))).endsWith("error=provider-refused");
    }

    @Test
    void theProvidersBearerTokenSteersUnderItsHoldersName() throws Exception {
        String token = provider.issueToken(REALM, "subject", CLIENT, person("alice", "admins"))
                .serialize();

        assertThat(browser.send("POST", "/api/v1/pause", "", bearer(token)).body())
                .contains("\"by\":\"alice (oidc)\"");
    }

    @Test
    void aBearerTokenMustBeSignedCurrentAndMeantForUs() throws Exception {
        Map<String, Object> alice = person("alice", "admins");
        String[] alices =
                provider.issueToken(REALM, "s", CLIENT, alice).serialize().split("\\.", -1);
        String[] bobs = provider.issueToken(REALM, "s", CLIENT, person("bob", "chemists"))
                .serialize()
                .split("\\.", -1);
        Map<String, String> wrong = Map.of(
                "expired", provider.issueToken(REALM, "s", CLIENT, alice, -600).serialize(),
                "for another client",
                        provider.issueToken(REALM, "s", "wiki", alice).serialize(),
                "of another realm",
                        provider.issueToken("other", "s", CLIENT, alice).serialize(),
                "altered", bobs[0] + "." + alices[1] + "." + bobs[2],
                "unsigned", "eyJhbGciOiJub25lIn0." + alices[1] + ".");

        assertThat(browser.get(ME, bearer(String.join(".", alices))).statusCode())
                .isEqualTo(200);
        for (Map.Entry<String, String> token : wrong.entrySet()) {
            assertThat(browser.get(ME, bearer(token.getValue())).statusCode())
                    .as(token.getKey())
                    .isIn(401, 429);
        }
    }
}
