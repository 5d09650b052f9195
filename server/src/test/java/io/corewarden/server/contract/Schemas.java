package io.corewarden.server.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** The files in {@code schemas}, as a consumer's tools would read them. */
public final class Schemas {

    static final Path DIRECTORY = Path.of(System.getProperty("corewarden.root"), "schemas");
    static final ObjectMapper JSON = new ObjectMapper();

    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_7,
            registry -> registry.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));
    private static final Map<JsonNode, Schema> COMPILED = new ConcurrentHashMap<>();
    private static final Map<Path, JsonNode> READ = new ConcurrentHashMap<>();

    private Schemas() {}

    public static JsonNode named(String file) {
        return read(DIRECTORY.resolve(file));
    }

    static JsonNode read(Path file) {
        return READ.computeIfAbsent(file, path -> {
            try {
                String text = Files.readString(path);
                return path.toString().endsWith(".json")
                        ? JSON.readTree(text)
                        : JSON.valueToTree(new Yaml().load(text));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    public static List<String> errors(JsonNode schema, JsonNode value) {
        return COMPILED.computeIfAbsent(schema, REGISTRY::getSchema).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    /** Reads the file as an editor does, by YAML 1.2, in which {@code off} and dates are text. */
    public static List<String> errorsInConfiguration(String yaml) {
        Resolver plain = new Resolver() {
            @Override
            protected void addImplicitResolvers() {
                addImplicitResolver(Tag.BOOL, Pattern.compile("true|false"), "tf");
                addImplicitResolver(Tag.INT, Pattern.compile("-?\\d+"), "-0123456789");
                addImplicitResolver(Tag.FLOAT, Pattern.compile("-?\\d*\\.\\d+"), "-0123456789.");
                addImplicitResolver(Tag.NULL, EMPTY, null);
            }
        };
        DumperOptions unused = new DumperOptions();
        Object tree =
                new Yaml(new SafeConstructor(new LoaderOptions()), new Representer(unused), unused, plain).load(yaml);
        return errors(named("corewarden.schema.json"), JSON.valueToTree(tree));
    }

    /** Follows references within one file. */
    public static JsonNode resolve(JsonNode file, JsonNode node) {
        String reference = node.path("$ref").asText();
        return reference.startsWith("#") ? resolve(file, file.requiredAt(reference.substring(1))) : node;
    }

    /** The AsyncAPI document's message for a topic. */
    static JsonNode messageOf(Topic topic) {
        JsonNode api = named("asyncapi.yaml");
        return resolve(
                api,
                api.requiredAt("/channels/" + topic.shortName() + "/messages")
                        .elements()
                        .next());
    }

    static JsonNode payloadOf(Topic topic) {
        return named(messageOf(topic).requiredAt("/payload/schema/$ref").asText());
    }

    /** Holds a record's headers and data to the AsyncAPI document, and refuses a field that it does not describe. */
    public static void assertDescribed(Message record) throws IOException {
        JsonNode data = JSON.readTree(record.value());
        assertThat(errors(closed(payloadOf(record.topic())), data))
                .as("%s", data)
                .isEmpty();
        JsonNode headers = messageOf(record.topic()).path("headers");
        if (!headers.isMissingNode()) {
            ObjectNode schema = headers.deepCopy();
            schema.set("components", named("asyncapi.yaml").get("components"));
            assertThat(errors(schema, JSON.valueToTree(record.headers())))
                    .as("%s", record.headers())
                    .isEmpty();
        }
    }

    /** The published schemas admit new fields and values, so that consumers keep working. Ours must be listed. */
    private static JsonNode closed(JsonNode schema) {
        JsonNode copy = schema.deepCopy();
        close(copy);
        return copy;
    }

    private static void close(JsonNode node) {
        node.forEach(Schemas::close);
        if (node instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        } else if (node instanceof ObjectNode object
                && object.path("description").asText().contains("may add values")) {
            object.set("enum", object.get("examples"));
        }
    }
}
