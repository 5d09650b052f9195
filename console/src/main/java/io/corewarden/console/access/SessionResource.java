package io.corewarden.console.access;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Logs a browser in and out. */
@Path("/session")
public class SessionResource {

    static final String OIDC = "/session/oidc";
    static final String SESSION = "session";

    private static final String ATTEMPT = "oidc";
    private static final Duration ATTEMPT_LIFE = Duration.ofMinutes(10);

    private final ConsoleSettings settings;
    private final Logins logins;

    SessionResource(ConsoleSettings settings, Logins logins) {
        this.settings = settings;
        this.logins = logins;
    }

    @POST
    @Path("/login")
    public Response logIn(
            @FormParam("token") @DefaultValue("") String token,
            @FormParam("next") @Nullable String next,
            HttpServerRequest request) {
        try {
            return enter(request, logins.logIn(token.strip(), address(request)), next);
        } catch (Refusal failure) {
            return goTo(Pages.login(next, failure));
        }
    }

    @POST
    @Path("/logout")
    public Response logOut(HttpServerRequest request) {
        cookie(request, SESSION).ifPresent(logins::logOut);
        setCookie(request, SESSION, "", Duration.ZERO);
        return goTo(Pages.login(null));
    }

    @GET
    @Path("/oidc")
    public Response beginOidc(@QueryParam("next") @Nullable String next, HttpServerRequest request) {
        OidcProvider provider = logins.provider().orElseThrow(NotFoundException::new);
        OidcAttempt attempt = OidcAttempt.begin(Pages.after(next));
        try {
            URI away = logins.attempt(address(request), () -> provider.begin(attempt, callback(request)));
            setCookie(request, ATTEMPT, attempt.cookie(), ATTEMPT_LIFE);
            return goTo(away.toString());
        } catch (Refusal failure) {
            return goTo(Pages.login(next, failure));
        }
    }

    @GET
    @Path("/oidc/callback")
    public Response finishOidc(
            @QueryParam("state") @DefaultValue("") String state,
            @QueryParam("code") @DefaultValue("") String code,
            @QueryParam("error") @DefaultValue("no code") String error,
            HttpServerRequest request) {
        OidcProvider provider = logins.provider().orElseThrow(NotFoundException::new);
        Optional<OidcAttempt> attempt =
                cookie(request, ATTEMPT).flatMap(OidcAttempt::of).filter(begun -> Secrets.same(begun.state(), state));
        String next = attempt.map(OidcAttempt::next).orElse(null);
        setCookie(request, ATTEMPT, "", Duration.ZERO);
        try {
            String session = logins.logIn(
                    () -> {
                        OidcAttempt begun = attempt.orElseThrow(
                                () -> LoginFailure.STALE_LOGIN.because("this browser began no such login"));
                        if (code.isBlank()) {
                            throw LoginFailure.PROVIDER_REFUSED.because("the provider answered with " + error);
                        }
                        return provider.finish(begun, callback(request), code);
                    },
                    address(request));
            return enter(request, session, next);
        } catch (Refusal failure) {
            return goTo(Pages.login(next, failure));
        }
    }

    private Response enter(HttpServerRequest request, String session, @Nullable String next) {
        cookie(request, SESSION).ifPresent(logins::logOut);
        setCookie(request, SESSION, session, settings.sessionMax());
        return goTo(Pages.after(next));
    }

    private URI callback(HttpServerRequest request) {
        String base = settings.url().map(URI::toString).orElseGet(() -> settings.origin(request.getHeader("Host")));
        return URI.create(base + OIDC + "/callback");
    }

    private Optional<String> cookie(HttpServerRequest request, String purpose) {
        return Optional.ofNullable(request.getCookie(settings.cookie(purpose))).map(Cookie::getValue);
    }

    /** Lax, so that a link in a ticket and the way back from the provider both arrive logged in. */
    private void setCookie(HttpServerRequest request, String purpose, String value, Duration life) {
        request.response()
                .addCookie(Cookie.cookie(settings.cookie(purpose), value)
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSecure(settings.secure())
                        .setSameSite(CookieSameSite.LAX)
                        .setMaxAge(life.toSeconds()));
    }

    private static String address(HttpServerRequest request) {
        return request.remoteAddress().hostAddress();
    }

    /** As a header, since {@code seeOther} would make it absolute, and behind a proxy get that wrong. */
    private static Response goTo(String location) {
        return Response.status(Response.Status.SEE_OTHER)
                .header("Location", location)
                .build();
    }
}
