/** Carries samples to the bus without ever holding up a sweep. */
@NullMarked
package io.corewarden.agent.send;

import org.jspecify.annotations.NullMarked;
