/** The cost of the engine's tick, on a made-up cluster that keeps changing. */
@NullMarked
package io.corewarden.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
