package io.corewarden.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.api.Settings;
import io.corewarden.bus.text.Durations;
import io.corewarden.engine.settings.EngineSettings;
import io.corewarden.engine.settings.SettingsFile;
import io.corewarden.server.contract.Schemas;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The schema that editors use must say what the code reads: each key, with its kind, bounds and default. */
class ConfigurationSchemaTest {

    private static final JsonNode SCHEMA = Schemas.named("corewarden.schema.json");
    private static final Set<String> NOT_READINGS = Set.of("keys", "has", "invalid");

    @TempDir
    Path directory;

    /** One call of a getter of {@link Settings}. In {@code path}, {@code []} stands for any item of a list. */
    private record Reading(List<String> path, String getter, List<Object> arguments) {}

    private final List<Reading> readings = new ArrayList<>();

    private Settings recording(Settings section, List<String> path) {
        return (Settings) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Settings.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(section, arguments);
                    if (NOT_READINGS.contains(method.getName()) || method.getDeclaringClass() == Object.class) {
                        return result;
                    }
                    List<String> key = plus(path, (String) arguments[0]);
                    readings.add(new Reading(key, method.getName(), List.of(arguments)));
                    return switch (method.getName()) {
                        case "section" -> recording((Settings) result, key);
                        case "sections" ->
                            ((List<?>) result)
                                    .stream()
                                            .map(item -> recording((Settings) item, plus(key, "[]")))
                                            .toList();
                        default -> result;
                    };
                });
    }

    private static List<String> plus(List<String> path, String key) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        return longer;
    }

    /** Between them, these files open every section. */
    private void readEverySection() throws IOException {
        Files.writeString(directory.resolve("secret"), "https://127.0.0.1/hook");
        String files = Files.readString(Path.of("src/test/resources/every-section.yaml"));
        for (String yaml : files.split("(?m)^---$", -1)) {
            Path file = directory.resolve("corewarden.yaml");
            SettingsFile settings = SettingsFile.parse("every-section.yaml", yaml);
            Settings root = recording(settings.root(), List.of());
            EngineSettings.read(root, directory);
            Site.of(
                    root,
                    Optional.of(file),
                    new EngineSections("every-section.yaml", yaml, Optional.of(directory)),
                    new Host(Map.of("HOME", directory.toString()), directory, false, file));
            settings.rejectUnknownKeys();
            assertThat(Schemas.errorsInConfiguration(yaml)).isEmpty();
        }
    }

    @Test
    void theSchemaHasEveryKeyThatIsReadAndNoOther() throws IOException {
        readEverySection();

        Set<String> unread = new TreeSet<>();
        collectKeys(SCHEMA, "", unread);
        Set<String> described = new HashSet<>();
        assertAll(readings.stream().map(reading -> () -> {
            JsonNode schema = SCHEMA;
            String place = "";
            for (String key : reading.path()) {
                boolean named = schema.path("properties").has(key);
                boolean item = key.equals("[]");
                place += named ? "/" + key : item ? "[]" : "/*";
                schema = Schemas.resolve(
                        SCHEMA,
                        named
                                ? schema.path("properties").path(key)
                                : schema.path(item ? "items" : "additionalProperties"));
            }
            assertThat(schema.isObject())
                    .as("%s is in the schema", reading.path())
                    .isTrue();
            assertDescribes(schema, reading);
            described.add(place);
        }));
        unread.removeAll(described);
        assertThat(unread).isEmpty();
    }

    private static void collectKeys(JsonNode node, String place, Set<String> keys) {
        JsonNode schema = Schemas.resolve(SCHEMA, node);
        schema.path("properties").properties().forEach(key -> {
            assertThat(Schemas.resolve(SCHEMA, key.getValue()).has("description"))
                    .as("%s/%s has a description", place, key.getKey())
                    .isTrue();
            keys.add(place + "/" + key.getKey());
            collectKeys(key.getValue(), place + "/" + key.getKey(), keys);
        });
        if (schema.has("items")) {
            collectKeys(schema.get("items"), place + "[]", keys);
        }
        // What a plugin reads is its own affair.
        if (schema.path("additionalProperties").isObject() && !place.equals("/policies")) {
            collectKeys(schema.get("additionalProperties"), place + "/*", keys);
        }
    }

    private static void assertDescribes(JsonNode schema, Reading reading) {
        Object[] given = reading.arguments().toArray();
        String key = String.join(".", reading.path());
        String type = switch (reading.getter()) {
            case "section" -> "object";
            case "sections", "texts", "choices" -> "array";
            case "flag" -> "boolean";
            case "integer", "number" -> reading.getter();
            default -> "string";
        };
        assertThat(schema.path("type").toString()).as(key).contains('"' + type + '"');
        switch (reading.getter()) {
            case "integer", "number" ->
                assertThat(List.of(
                                schema.path("minimum").asDouble(-1),
                                schema.path("maximum").asDouble(-1)))
                        .as(key)
                        .containsExactly(((Number) given[2]).doubleValue(), ((Number) given[3]).doubleValue());
            case "choice", "choices" ->
                assertThat(schema.findValue("enum"))
                        .as(key)
                        .extracting(JsonNode::asText)
                        .containsAll(((List<?>) given[1])
                                .stream()
                                        .map(value -> ((Enum<?>) value)
                                                .name()
                                                .toLowerCase(Locale.ROOT)
                                                .replace('_', '-'))
                                        .toList());
            default -> {}
        }
        JsonNode stated = schema.path("default");
        if (!stated.isMissingNode()
                && Set.of("flag", "integer", "number", "duration").contains(reading.getter())) {
            Object fallback = given[1] instanceof Number number ? (Object) number.doubleValue() : given[1];
            assertThat(
                            stated.isTextual()
                                    ? Durations.parse(stated.asText())
                                    : stated.isNumber() ? (Object) stated.asDouble() : stated.asBoolean())
                    .as(key)
                    .isEqualTo(fallback);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "polices: {}",
                "scheduler: lsf",
                "policies: {overuse: {mode: enforcing}}",
                "policies: {overuse: {steps: [{after: 90, do: notify}]}}",
                "policies: {fair-share: {wait: soon}}",
                "bus: {partitions: 0}",
                "rules: {idle: {message: It is idle.}}"
            })
    void anEditorPointsOutAMistake(String yaml) {
        assertThat(Schemas.errorsInConfiguration(yaml)).isNotEmpty();
    }
}
