/** Loads a site's plugins, and runs code that is not ours where it cannot hold up the caller. */
@NullMarked
package io.corewarden.engine.plugin;

import org.jspecify.annotations.NullMarked;
