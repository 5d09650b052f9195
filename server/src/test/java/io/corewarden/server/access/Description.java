package io.corewarden.server.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.corewarden.console.api.AboutResource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** The OpenAPI document. */
record Description(JsonNode root) {

    static Description packaged() {
        try (InputStream yaml = AboutResource.class.getResourceAsStream("openapi.yaml")) {
            return new Description(new YAMLMapper().readTree(yaml));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode operation(Route route) {
        return root.path("paths")
                .path(route.path().substring(Route.API.length()))
                .path(route.method().toLowerCase(Locale.ROOT));
    }

    JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? root.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }

    /** Missing if the document does not promise such an answer. */
    JsonNode answer(Route route, int status, String contentType) {
        JsonNode responses = operation(route).path("responses");
        return resolve(responses.path(status < 400 ? String.valueOf(status) : "default"))
                .path("content")
                .path(contentType.replaceFirst(";.*", ""))
                .path("schema");
    }

    List<String> queryParameters(Route route) {
        return operation(route)
                .path("parameters")
                .valueStream()
                .map(this::resolve)
                .filter(parameter -> parameter.get("in").asText().equals("query"))
                .map(parameter -> parameter.get("name").asText())
                .toList();
    }

    JsonNode body(Route route) {
        return resolve(operation(route).at("/requestBody/content/application~1json/schema"));
    }

    /** Stricter than a client should be: a field that the document lacks is a mistake too. */
    List<String> mistakes(JsonNode schema, JsonNode value) {
        ObjectNode whole = schema.deepCopy();
        whole.set("components", root.get("components").deepCopy());
        whole.at("/components/schemas").forEach(each -> ((ObjectNode) each).put("additionalProperties", false));
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(whole)
                .validate(value)
                .stream()
                .map(Object::toString)
                .toList();
    }
}
