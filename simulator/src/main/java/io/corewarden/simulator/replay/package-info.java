/** Replays a history on a model of a cluster, without and with the real engine and executor. */
@NullMarked
package io.corewarden.simulator.replay;

import org.jspecify.annotations.NullMarked;
