package io.corewarden.console.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.console.ask.Asker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {

    private static final String HOST = "localhost:9470";

    private Door door = new Door(null);

    private String ask(String method, String path, String host, String origin, String authorization, String session) {
        return Door.verdict(
                () -> door.rules.admit(new Knock(method, path, host, origin, authorization, session, Door.ADDRESS)));
    }

    private String session() {
        return door.logins.logIn(door.operator("alice"), Door.ADDRESS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/a-route-added-later",
                "/login/more",
                "/favicon.ico",
                "/assets",
                "/assets/a/b.js",
                "/session/login",
                "/session/more",
                "/q/health/more",
                "/q/metrics/more",
                "/assets/../api/v1/jobs",
                "/assets/%2e%2e/api/v1/jobs",
                "/assets/..;/jobs",
                "/assets;x/jobs",
                "/session/../jobs",
                "/q/health/../../jobs",
                "/q/metrics-of-users",
                "//login"
            })
    void whatIsNotPlainlyAnOpenRouteNeedsALogin(String path) {
        assertThat(Rules.isMonitoring(path)).isFalse();
        assertThat(ask("GET", path, HOST, null, null, null)).isEqualTo("login-required");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9470, passed",
        "LOCALHOST., passed",
        "lab.localhost:8000, passed",
        "10.1.2.3:9470, passed",
        "[::1]:9470, passed",
        "Head.Example.org, passed",
        "elsewhere.example, unknown-host",
        "localhost.elsewhere.example, unknown-host",
        "127.0.0.1.elsewhere.example:9470, unknown-host",
        "elsewhere.example/.localhost, unknown-host",
        ", unknown-host"
    })
    void itAnswersOnlyToItsOwnNames(String host, String verdict) {
        assertThat(ask("GET", "/login", host, null, null, null)).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "http://localhost:9470, passed",
        "http://localhost:8888, cross-site",
        "https://localhost:9470, cross-site",
        "http://elsewhere.example, cross-site",
        "null, cross-site",
        ", cross-site"
    })
    void aCookieChangesThingsOnlyFromOurOwnPages(String origin, String verdict) {
        assertThat(ask("POST", "/controls/pause", HOST, origin, null, session()))
                .isEqualTo(verdict);
        assertThat(ask("POST", "/session/login", HOST, origin, null, null)).isEqualTo(verdict);
    }

    @Test
    void aProxyMayRewriteTheHostAndAddItsOwnLogin() {
        door = new Door("https://head.example.org");

        assertThat(ask("POST", "/controls/pause", HOST, "https://head.example.org", "Basic eDp5", session()))
                .isEqualTo("passed");
        assertThat(ask("POST", "/controls/pause", HOST, "http://head.example.org", "Basic eDp5", session()))
                .isEqualTo("cross-site");
    }

    @Test
    void aWrongBearerTokenDoesNotFallBackOnTheCookie() {
        assertThat(ask("POST", "/controls/pause", HOST, null, "Bearer wrong", session()))
                .isEqualTo("bad-token");
    }

    @ParameterizedTest
    @CsvSource({"OPERATOR, POST, passed", "VIEWER, POST, forbidden", "USER, DELETE, forbidden", "USER, GET, passed"})
    void onlyAnOperatorDoesMoreThanRead(Asker.Role role, String method, String verdict) {
        assertThat(ask(method, "/api/v1/pause", HOST, null, "bearer " + door.token("bob", role, null), null))
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/\t/x", "jobs"})
    void aLoginNeverLeadsToAnotherSite(String next) {
        assertThat(Pages.after(next)).isEqualTo("/");
        assertThat(Pages.after("/jobs/7%5B1%5D?run=2")).isEqualTo("/jobs/7%5B1%5D?run=2");
    }
}
