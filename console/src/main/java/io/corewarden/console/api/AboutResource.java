package io.corewarden.console.api;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.corewarden.bus.json.Json;
import io.corewarden.console.access.Caller;
import io.corewarden.console.access.Visitor;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** What the API is, and who it takes the caller for. */
@Path(Api.ROOT)
@Produces(MediaType.APPLICATION_JSON)
public class AboutResource {

    private final Call call;
    private final Visitor visitor;

    AboutResource(Call call, Visitor visitor) {
        this.call = call;
        this.visitor = visitor;
    }

    @GET
    @Path("/me")
    public Caller me() {
        call.query();
        return visitor.caller();
    }

    @GET
    @Path("/openapi.json")
    public byte[] description() throws IOException {
        call.query();
        try (InputStream yaml = Objects.requireNonNull(AboutResource.class.getResourceAsStream("openapi.yaml"))) {
            return Json.bytes(new YAMLMapper().readTree(yaml));
        }
    }
}
