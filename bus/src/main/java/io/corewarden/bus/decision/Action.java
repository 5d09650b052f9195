package io.corewarden.bus.decision;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a decision asks for. */
public enum Action {
    NOTIFY,
    ALL_CLEAR,
    SUSPEND,
    RESUME,
    REQUEUE,
    TERMINATE,
    HOLD,
    RELEASE,
    LEND,
    RECALL,
    DRAIN_NODE,
    SET_NODE_CPUS,
    /** Written by a later release. Never carried out. */
    @JsonEnumDefaultValue
    UNKNOWN;

    /** Whether it only takes back something of ours. Undoing passes every rail and never expires. */
    public boolean undoes() {
        return this == RESUME || this == RELEASE;
    }

    /** Whether it only tells somebody something. */
    public boolean onlyTells() {
        return this == NOTIFY || this == ALL_CLEAR;
    }

    /** As it is spelled on the topics and in configuration: {@code drain-node}. */
    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
