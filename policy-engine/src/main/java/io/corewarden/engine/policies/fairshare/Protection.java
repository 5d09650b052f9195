package io.corewarden.engine.policies.fairshare;

import io.corewarden.api.Hazard;
import java.util.Locale;

/** Why a job whose owner could spare its CPUs is not made a victim. */
enum Protection {
    MULTI_NODE,
    INTERACTIVE,
    GPU,
    LICENCE,
    WALL_CLOCK,
    UNSTOPPABLE,
    MIN_RUN,
    MAX_SUSPENSIONS,
    EXEMPT;

    final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

    static Protection from(Hazard hazard) {
        return switch (hazard) {
            case MULTI_NODE -> MULTI_NODE;
            case INTERACTIVE -> INTERACTIVE;
            case GPU -> GPU;
            case LICENCE -> LICENCE;
            case WALL_CLOCK -> WALL_CLOCK;
            case UNSTOPPABLE -> UNSTOPPABLE;
        };
    }
}
