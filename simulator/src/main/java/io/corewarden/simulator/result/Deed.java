package io.corewarden.simulator.result;

import io.corewarden.bus.decision.Action;

/**
 * How often one of a site's rules or plugins decided on one action.
 *
 * @param applied how many of the decisions the model carried out
 * @param jobs how many different ones they were about; likewise {@code users}
 */
public record Deed(String policy, Action action, long decisions, long applied, int jobs, int users) {}
