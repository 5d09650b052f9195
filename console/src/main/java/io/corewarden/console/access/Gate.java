package io.corewarden.console.access;

import io.corewarden.bus.json.Json;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Stands before every route, the frameworks' own included, and applies the {@link Rules} off the event loop. */
@Singleton
class Gate {

    static final String CALLER = Caller.class.getName();

    /** Before Quarkus's own filters. */
    private static final int PRIORITY = 10_000;

    private static final int THREADS = 8;
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            // With no-referrer, browsers would blank the Origin of our own forms.
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin");

    private final boolean on;
    private final long maxBody;
    private final ConsoleSettings settings;
    private final Logins logins;
    private final Rules rules;
    private final Crowd crowd = new Crowd();
    private final Rates rates = new Rates(System::nanoTime);

    Gate(
            @ConfigProperty(name = "corewarden.roles.console") boolean on,
            @ConfigProperty(name = "quarkus.http.limits.max-body-size") long maxBody,
            ConsoleSettings settings,
            Tokens tokens) {
        this.on = on;
        this.maxBody = maxBody;
        this.settings = settings;
        this.logins = new Logins(settings, tokens, Clock.systemUTC());
        this.rules = new Rules(settings, logins);
    }

    @Produces
    Logins logins() {
        return logins;
    }

    void install(@Observes Filters filters, Vertx vertx) {
        WorkerExecutor workers = vertx.createSharedWorkerExecutor("console-gate", THREADS);
        filters.register(context -> handle(context, workers), PRIORITY);
    }

    private void handle(RoutingContext context, WorkerExecutor workers) {
        context.addHeadersEndHandler(unused -> protect(context.response().headers()));
        if (Rules.isMonitoring(context.request().path())) {
            // A probe that was refused would have the process restarted.
            if (context.request().path().startsWith("/q/health") || keepsPace(context, "metrics " + address(context))) {
                context.next();
            }
        } else if (!on) {
            refuse(context, new Problem(404, "not-found", "This process has no console role. Add it to --roles."));
        } else if (isTooLarge(context.request())) {
            refuse(context, new Problem(413, "too-large", "The body is over " + maxBody + " bytes. Send less."));
        } else {
            Knock knock = knock(context);
            workers.executeBlocking(() -> rules.admit(knock), false).onComplete(verdict -> {
                if (verdict.succeeded()) {
                    letIn(context, verdict.result());
                } else if (verdict.cause() instanceof Refusal refusal) {
                    refuse(context, refusal.problem());
                } else {
                    context.fail(verdict.cause());
                }
            });
        }
    }

    private void letIn(RoutingContext context, Optional<Caller> caller) {
        if (context.response().closed()) {
            return;
        }
        // On a head node all share one address, and none may keep the admin from sending the right token.
        boolean logsIn = caller.isEmpty() && context.request().path().startsWith("/session/");
        if (!logsIn && !keepsPace(context, caller.map(Caller::signature).orElse("from " + address(context)))) {
            return;
        }
        // Of the open routes only this one waits, and those who crowd it must not keep out a token.
        boolean asksProvider = context.request().path().startsWith(SessionResource.OIDC);
        if (caller.isPresent() || asksProvider) {
            String who = caller.map(Caller::signature).orElse("");
            try {
                crowd.enter(who, caller.filter(Caller::maySteer).isPresent());
            } catch (Refusal refusal) {
                refuse(context, refusal.problem());
                return;
            }
            context.addEndHandler(ended -> crowd.leave(who));
        }
        caller.ifPresent(known -> context.put(CALLER, known));
        context.next();
    }

    /** Refuses the request if not. */
    private boolean keepsPace(RoutingContext context, String who) {
        try {
            rates.count(who);
            return true;
        } catch (Refusal refusal) {
            refuse(context, refusal.problem());
            return false;
        }
    }

    private static String address(RoutingContext context) {
        return context.request().remoteAddress().hostAddress();
    }

    private Knock knock(RoutingContext context) {
        HttpServerRequest request = context.request();
        Cookie session = request.getCookie(settings.cookie(SessionResource.SESSION));
        return new Knock(
                request.method().name(),
                request.path(),
                request.getHeader("Host"),
                request.getHeader("Origin"),
                request.getHeader("Authorization"),
                session == null ? null : session.getValue(),
                address(context));
    }

    /** Quarkus enforces the limit, also on a body of unstated length; this only gives the answer our shape. */
    private boolean isTooLarge(HttpServerRequest request) {
        String length = request.getHeader("Content-Length");
        return length != null && Long.parseLong(length) > maxBody;
    }

    private static void protect(MultiMap headers) {
        HEADERS.forEach(headers::set);
        if (!headers.contains("Cache-Control")) {
            headers.set("Cache-Control", "no-store");
        }
    }

    private static void refuse(RoutingContext context, Problem problem) {
        HttpServerRequest request = context.request();
        HttpServerResponse response = context.response().setStatusCode(problem.status());
        boolean isApi = request.path().startsWith("/api/");
        if (problem.code().equals(Rules.NO_LOGIN) && !isApi) {
            if (request.getHeader("HX-Request") != null) {
                response.putHeader("HX-Redirect", Pages.login(Pages.pathOf(request.getHeader("HX-Current-URL"))));
            } else {
                boolean canReturn = request.method().name().equals("GET");
                response.setStatusCode(303).putHeader("Location", Pages.login(canReturn ? request.uri() : null));
            }
        }
        if (response.getStatusCode() == 401) {
            response.putHeader("WWW-Authenticate", "Bearer realm=\"corewarden\"");
        } else if (problem.status() == 429) {
            response.putHeader("Retry-After", problem.code().equals("busy") ? "1" : "60");
        }
        // The body that nobody will read is thrown away, so that the connection can serve again.
        request.resume();
        response.putHeader("Content-Type", isApi ? Problem.MEDIA_TYPE : "text/plain; charset=utf-8")
                .end(isApi ? Json.text(problem) : problem.detail() + "\n");
    }
}
