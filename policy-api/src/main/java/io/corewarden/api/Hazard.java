package io.corewarden.api;

/** Why suspending a job could do more than delay it. */
public enum Hazard {
    MULTI_NODE,
    INTERACTIVE,
    GPU,
    LICENCE,
    /** Its time limit keeps running while it is suspended. */
    WALL_CLOCK,
    /** The scheduler cannot stop all of it, or too little is known. The engine never makes such a job a victim. */
    UNSTOPPABLE
}
