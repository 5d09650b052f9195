/** A made-up cluster at work, which fills the demo's console. It has jobs and agents, and decides nothing. */
@NullMarked
package io.corewarden.simulator.campus;

import org.jspecify.annotations.NullMarked;
