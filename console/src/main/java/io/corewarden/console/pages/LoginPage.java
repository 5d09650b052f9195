package io.corewarden.console.pages;

import io.corewarden.console.access.LoginFailure;
import io.corewarden.console.access.Visitor;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;

/** The one page that needs no login, so it tells nothing of the cluster. */
@Path("/login")
public final class LoginPage {

    private final Visitor visitor;

    LoginPage(Visitor visitor) {
        this.visitor = visitor;
    }

    @GET
    public Response login(
            @QueryParam("next") @DefaultValue("/") String next, @QueryParam("error") @DefaultValue("") String error) {
        String problem = LoginFailure.explain(error).orElse(null);
        return Renderer.html(200, Templates.login(next, problem, visitor.offersOidc()))
                .build();
    }
}
