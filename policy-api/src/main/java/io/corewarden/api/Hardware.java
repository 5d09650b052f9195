package io.corewarden.api;

import java.util.OptionalInt;

/** A node's CPUs as its kernel shows them to the agent. */
public interface Hardware {

    /** The hardware threads that exist, online or not. Never fewer than {@link #onlineThreads()}. */
    int presentThreads();

    int onlineThreads();

    /** The online threads that a cpuset or an affinity mask leaves to jobs; all of them if none is known. */
    int allowedThreads();

    /** The cores with a thread online; empty where the node does not tell. */
    OptionalInt cores();
}
