/** A cluster in memory, on which the real aggregator, engine and executor run against a fake clock. */
@NullMarked
package io.corewarden.simulator;

import org.jspecify.annotations.NullMarked;
