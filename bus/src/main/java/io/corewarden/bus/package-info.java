/** The topics, and the messages that travel on them. Nothing here needs Jackson, so the agent can use it. */
@NullMarked
package io.corewarden.bus;

import org.jspecify.annotations.NullMarked;
