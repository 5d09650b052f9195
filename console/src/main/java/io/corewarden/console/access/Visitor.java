package io.corewarden.console.access;

import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Tells a handler who made the request that it is serving. */
@Singleton
public class Visitor {

    private final CurrentVertxRequest request;
    private final ConsoleSettings settings;

    Visitor(CurrentVertxRequest request, ConsoleSettings settings) {
        this.request = request;
        this.settings = settings;
    }

    /** For every route but the open ones. */
    public Caller caller() {
        return callerIfAny().orElseThrow(() -> new IllegalStateException("this route is open to anybody"));
    }

    public Optional<Caller> callerIfAny() {
        return Optional.ofNullable(request.getCurrent()).map(context -> context.get(Gate.CALLER));
    }

    public boolean offersOidc() {
        return settings.oidc().isPresent();
    }
}
