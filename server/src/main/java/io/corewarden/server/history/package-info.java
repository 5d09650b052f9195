/** Past and new decisions, each joined to its outcome. */
@NullMarked
package io.corewarden.server.history;

import org.jspecify.annotations.NullMarked;
