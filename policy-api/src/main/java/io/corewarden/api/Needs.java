package io.corewarden.api;

import java.util.Optional;
import java.util.OptionalLong;

/** What a waiting job needs before it can start, besides its {@link Job#cpus()}. */
public interface Needs {

    /** The fewest nodes it can run on. */
    int nodes();

    /** On each node; empty if it states none. */
    OptionalLong memoryBytes();

    /** Why free CPUs would not start it: a dependency, an error or a limit, say. Empty if it only lacks room. */
    Optional<String> obstacle();

    /** Whether the node has the queue, the features and the name that it asks for. Room is not considered. */
    boolean suits(Node node);

    /**
     * The same, but that it states no memory. Equal needs suit the same nodes, so a policy can keep under this key what
     * it has found out about them. Many jobs differ only in their memory.
     */
    Needs withoutMemory();
}
