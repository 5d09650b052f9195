package io.corewarden.bus.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.corewarden.bus.Format;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Records as JSON. Readers pass over fields they do not know, and refuse a record that lacks a field
 * which is not {@code @Nullable}. So a field added after a release must be {@code @Nullable}.
 */
public final class Json {

    private static final Map<String, String> HEADERS = Map.of(Format.HEADER, Format.OF_RECORDS);

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .annotationIntrospector(new RequiredUnlessNullable())
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private Json() {}

    public static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One line, without its end. */
    public static String text(Object value) {
        return new String(bytes(value), StandardCharsets.UTF_8);
    }

    public static Message message(Topic topic, String key, Object value) {
        return new Message(topic, key, bytes(value), HEADERS);
    }

    public static <T> T read(Message message, Class<T> type) throws UnreadableRecordException {
        if (Format.isLater(message)) {
            String found = String.valueOf(message.headers().get(Format.HEADER));
            throw new UnreadableRecordException(
                    "it " + Format.later(found, Format.OF_RECORDS) + ". Upgrade this reader");
        }
        if (message.value() != null && message.value().length > Topic.MAX_RECORD_BYTES) {
            throw new UnreadableRecordException("it is larger than 1 MiB once unpacked");
        }
        return read(message.value(), type);
    }

    public static <T> T read(byte @Nullable [] json, Class<T> type) throws UnreadableRecordException {
        String what = "not a valid " + type.getSimpleName() + ": ";
        try {
            T value = json == null ? null : MAPPER.readValue(json, type);
            if (value == null) {
                throw new UnreadableRecordException(what + "it is empty");
            }
            return value;
        } catch (JsonMappingException e) {
            String path = e.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            String problem =
                    String.valueOf(e.getOriginalMessage()).replaceFirst("^Missing required creator.*", "it is missing");
            throw new UnreadableRecordException(what + (path.isEmpty() ? "" : path + ": ") + problem, e);
        } catch (JsonProcessingException e) {
            throw new UnreadableRecordException(what + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new UnreadableRecordException(what + e.getMessage(), e);
        }
    }
}
