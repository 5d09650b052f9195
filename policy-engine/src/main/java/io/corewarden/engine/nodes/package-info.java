/** What the engine does about nodes beyond a ladder: it keeps groups of like nodes together, and sets CPU counts. */
@NullMarked
package io.corewarden.engine.nodes;

import org.jspecify.annotations.NullMarked;
