package io.corewarden.console.pages;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.EntityTag;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Request;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The scripts and styles, from the program's own jars. A browser asks whether its copy is current, so an upgrade shows at once. */
@Path("/assets")
public final class Assets {

    private static final Pattern NAME = Pattern.compile("[a-z]{1,32}\\.(js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript; charset=UTF-8", "css", "text/css; charset=UTF-8", "svg", "image/svg+xml");
    private static final Map<String, String> LIBRARIES = Map.of(
            "htmx.js", "/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js",
            "uplot.js", "/META-INF/resources/webjars/uplot/1.6.30/dist/uPlot.iife.min.js",
            "uplot.css", "/META-INF/resources/webjars/uplot/1.6.30/dist/uPlot.min.css");

    private final Map<String, Asset> read = new ConcurrentHashMap<>();

    private static final class Asset {
        final byte[] content;
        final EntityTag tag;

        Asset(byte[] content) {
            this.content = content;
            this.tag = new EntityTag(UUID.nameUUIDFromBytes(content).toString());
        }
    }

    @GET
    @Path("{name}")
    public Response asset(String name, Request request) {
        Asset asset = NAME.matcher(name).matches() ? read.computeIfAbsent(name, Assets::load) : null;
        if (asset == null) {
            return Response.status(Response.Status.NOT_FOUND).build();
        }
        Response.ResponseBuilder unchanged = request.evaluatePreconditions(asset.tag);
        String type = TYPES.get(name.substring(name.indexOf('.') + 1));
        return (unchanged == null ? Response.ok(asset.content, type) : unchanged)
                .tag(asset.tag)
                .header(HttpHeaders.CACHE_CONTROL, "no-cache")
                .build();
    }

    private static @Nullable Asset load(String name) {
        try (InputStream in =
                Assets.class.getResourceAsStream(LIBRARIES.getOrDefault(name, "/console/assets/" + name))) {
            return in == null ? null : new Asset(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
