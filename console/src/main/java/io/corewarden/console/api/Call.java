package io.corewarden.console.api;

import io.corewarden.console.access.Visitor;
import io.corewarden.console.ask.Desk;
import io.corewarden.console.ask.Questions;
import io.corewarden.console.ask.Steering;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.UriInfo;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The request being served: what it says, and what its caller may ask. */
@Singleton
class Call {

    private final Desk desk;
    private final Visitor visitor;
    private final UriInfo uri;
    private final Clock clock = Clock.systemUTC();

    Call(Desk desk, Visitor visitor, UriInfo uri) {
        this.desk = desk;
        this.visitor = visitor;
        this.uri = uri;
    }

    Questions ask() {
        return desk.questions(visitor.caller().asker());
    }

    Steering steer() {
        return desk.steering(visitor.caller().asker());
    }

    /** Refuses a query with any other parameter. */
    Fields query(String... known) {
        return Fields.ofQuery(uri.getQueryParameters(), clock.instant(), known);
    }

    /** Refuses a body with any other field, and any query. */
    Fields body(byte @Nullable [] json, String... known) {
        query();
        return Fields.ofBody(json, clock.instant(), known);
    }
}
