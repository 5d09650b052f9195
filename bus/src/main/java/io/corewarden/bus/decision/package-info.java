/** What the engine decided and what came of it: the public decisions and outcomes topics. */
@NullMarked
package io.corewarden.bus.decision;

import org.jspecify.annotations.NullMarked;
