package io.corewarden.engine.proposal;

import io.corewarden.bus.Message;
import java.time.Instant;

/**
 * A record of the proposals topic, not yet read.
 *
 * @param time when the broker took it
 */
public record Arrival(Message message, long offset, Instant time) {}
