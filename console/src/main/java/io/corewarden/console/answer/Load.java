package io.corewarden.console.answer;

/**
 * CPUs over one window, in hardware threads unless the site counts cores.
 *
 * @param demand used, plus time spent waiting for a CPU
 */
public record Load(double granted, double used, double demand, long memoryBytes) {}
