package io.corewarden.simulator.scenario;

import java.util.List;

/**
 * How a scenario went.
 *
 * @param decisions those made and those missing, in order of time
 * @param failures why a policy broke down, which fails the scenario whatever was decided
 * @param refusals what the rails held back, as sentences
 */
public record Verdict(
        String name, boolean passed, List<Event> decisions, List<String> failures, List<String> refusals) {}
