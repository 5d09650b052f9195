/** Findings from policies that run outside the engine. */
@NullMarked
package io.corewarden.bus.proposal;

import org.jspecify.annotations.NullMarked;
