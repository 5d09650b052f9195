package io.corewarden.executor.notice;

import java.time.Duration;

/**
 * How a route spares its recipients.
 *
 * @param name what a recipient's name follows in a sentence: "mail to"
 * @param cover zero for none
 * @param perHour messages to one recipient
 */
public record Terms(String name, Duration gather, Duration cover, int perHour, int notesPerMessage) {}
