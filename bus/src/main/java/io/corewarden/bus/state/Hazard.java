package io.corewarden.bus.state;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why suspending a job could do more than delay it. */
public enum Hazard {
    MULTI_NODE,
    INTERACTIVE,
    GPU,
    LICENCE,
    /** Its time limit keeps running while it is suspended. */
    WALL_CLOCK,
    /** The scheduler cannot stop all of it, or a later release knows a reason. No site can opt in to this. */
    @JsonEnumDefaultValue
    UNSTOPPABLE;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
