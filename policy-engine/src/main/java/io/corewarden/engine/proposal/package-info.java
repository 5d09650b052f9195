/** Takes in the findings of policies that run outside the engine. */
@NullMarked
package io.corewarden.engine.proposal;

import org.jspecify.annotations.NullMarked;
