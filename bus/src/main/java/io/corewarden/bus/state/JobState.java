package io.corewarden.bus.state;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A job's state, in the words that all schedulers share. */
public enum JobState {
    QUEUED,
    HELD,
    RUNNING,
    SUSPENDED,
    /** Starting, ending, errored or anything else that no policy should act on. */
    @JsonEnumDefaultValue
    OTHER;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
