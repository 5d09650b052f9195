/** The real aggregator, engine and executor under faults drawn from a seed, held to what truly happened. */
@NullMarked
package io.corewarden.simulator.faults;

import org.jspecify.annotations.NullMarked;
