package io.corewarden.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corewarden.bus.json.Json;
import io.corewarden.console.access.Problem;
import io.smallrye.common.annotation.NonBlocking;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Holds openapi.yaml to the code, down to the fields that no sample answer happens to have. */
class DescriptionTest {

    private static final Map<Class<?>, String> PLAIN = Map.of(
            String.class, "string",
            Instant.class, "string",
            int.class, "integer",
            Integer.class, "integer",
            long.class, "integer",
            Long.class, "integer",
            double.class, "number",
            Double.class, "number",
            boolean.class, "boolean",
            Object.class, "");

    private final Description description = Description.packaged();

    @Test
    void itHasEveryRouteAndNoOther() {
        Stream<String> described = description
                .root()
                .get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + Route.API + path.getKey()));

        assertThat(described)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        Route.ofApi().stream().map(Route::toString).toList());
    }

    @Test
    void everyAnswerIsDescribedFieldForField() {
        for (Route route : Route.ofApi()) {
            if (route.handler().getReturnType().isRecord()) {
                JsonNode schema = description.answer(route, 200, "application/json");
                compare(route.toString(), route.handler().getGenericReturnType(), Object.class, schema);
            }
            compare(route + " error", Problem.class, Object.class, description.answer(route, 400, Problem.MEDIA_TYPE));
        }
    }

    /** Quarkus would run a handler on the event loop if it returned a stream or a future, or were marked so. */
    @Test
    void everyHandlerRunsOnAWorkerThread() {
        assertThat(Route.ALL).allSatisfy(route -> {
            Method handler = route.handler();
            assertThat(handler.getReturnType().getName()).doesNotContain("mutiny", "java.util.concurrent");
            assertThat(handler.isAnnotationPresent(NonBlocking.class)
                            || handler.getDeclaringClass().isAnnotationPresent(NonBlocking.class))
                    .as(route.toString())
                    .isFalse();
        });
    }

    /** {@code item} is what a page's type variable stands for. */
    private void compare(String where, Type type, Type item, JsonNode reference) {
        JsonNode schema = description.resolve(reference);
        assertThat(schema.isObject()).as("openapi.yaml has %s", where).isTrue();
        if (type instanceof ParameterizedType generic) {
            Class<?> raw = (Class<?>) generic.getRawType();
            Type[] arguments = generic.getActualTypeArguments();
            if (Collection.class.isAssignableFrom(raw)) {
                compare(where + "[]", arguments[0], item, schema.path("items"));
            } else if (raw == Map.class) {
                compare(where + ".*", arguments[1], item, schema.path("additionalProperties"));
            } else {
                compare(where, raw, arguments[0], schema);
            }
        } else if (!(type instanceof Class<?> plain)) {
            compare(where, item, Object.class, schema);
        } else if (plain.isRecord()) {
            compareRecord(where, plain, item, schema);
        } else if (plain.isEnum()) {
            assertThat(schema.path("enum").valueStream().map(JsonNode::toString))
                    .as("the values of %s in openapi.yaml", where)
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.of(plain.getEnumConstants()).map(Json::text).toList());
        } else {
            JsonNode kind = schema.path("type");
            assertThat((kind.isArray() ? kind.get(0) : kind).asText())
                    .as("the type of %s in openapi.yaml", where)
                    .isEqualTo(PLAIN.get(plain));
        }
    }

    private void compareRecord(String where, Class<?> type, Type item, JsonNode schema) {
        List<RecordComponent> fields = List.of(type.getRecordComponents());
        assertThat(schema.path("properties").propertyStream().map(Map.Entry::getKey))
                .as("the fields of %s in openapi.yaml", where)
                .containsExactlyInAnyOrderElementsOf(
                        fields.stream().map(RecordComponent::getName).toList());
        assertThat(schema.path("required").valueStream().map(JsonNode::asText))
                .as("the required fields of %s in openapi.yaml", where)
                .containsExactlyInAnyOrderElementsOf(fields.stream()
                        .filter(field -> isRequired(field.getAnnotatedType()))
                        .map(RecordComponent::getName)
                        .toList());
        for (RecordComponent field : fields) {
            String name = field.getName();
            compare(
                    where + "." + name,
                    field.getGenericType(),
                    item,
                    schema.get("properties").get(name));
        }
    }

    private static boolean isRequired(AnnotatedType type) {
        return !type.isAnnotationPresent(Nullable.class);
    }
}
