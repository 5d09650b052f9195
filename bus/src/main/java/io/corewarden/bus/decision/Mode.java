package io.corewarden.bus.decision;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Whether a decision is carried out. */
public enum Mode {
    /** Published, and nothing is touched or sent to users. A mode from a later release reads as this. */
    @JsonEnumDefaultValue
    OBSERVE,
    ENFORCE;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
