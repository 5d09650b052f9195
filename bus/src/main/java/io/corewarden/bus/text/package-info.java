/** Durations, node names and users' text, spelled the same way by every part. */
@NullMarked
package io.corewarden.bus.text;

import org.jspecify.annotations.NullMarked;
