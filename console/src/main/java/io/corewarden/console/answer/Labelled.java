package io.corewarden.console.answer;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that JSON, URLs and the command line spell in lower case with hyphens. */
public interface Labelled {
    String name();

    @JsonValue
    default String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
