package io.corewarden.aggregator.node;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is carried from one of a node's samples to the next.
 *
 * @param window null once the node has fallen silent
 */
public record NodeState(SampleClock clock, @Nullable Window window, List<Unconfirmed> unconfirmed) {}
