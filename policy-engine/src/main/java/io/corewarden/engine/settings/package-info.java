/** Reads YAML into {@link io.corewarden.api.Settings} that know their lines, and the engine's own sections of it. */
@NullMarked
package io.corewarden.engine.settings;

import org.jspecify.annotations.NullMarked;
