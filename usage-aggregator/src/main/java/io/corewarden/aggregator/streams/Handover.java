package io.corewarden.aggregator.streams;

import io.corewarden.aggregator.rollup.Piece;
import org.jspecify.annotations.Nullable;

/**
 * A record between the two stages: a piece, or else a heartbeat. Heartbeats go to every partition, since
 * a window must close even if its user never runs anything again.
 *
 * @param brokerMillis how far the first stage has read
 */
record Handover(long brokerMillis, @Nullable Piece piece) {}
