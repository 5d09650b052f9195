package io.corewarden.engine.finding;

import io.corewarden.bus.decision.Decision;

/** A policy's request to set the CPU count of the report's node. */
public record Resize(Report report, String node, Decision.Cpus cpus) {}
