/** A small batch queue. Its jobs are imaginary in a simulation, and real processes in the demo. */
@NullMarked
package io.corewarden.simulator.queue;

import org.jspecify.annotations.NullMarked;
