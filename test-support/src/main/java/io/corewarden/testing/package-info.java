/** Throw-away scheduler clusters for the tests. */
@NullMarked
package io.corewarden.testing;

import org.jspecify.annotations.NullMarked;
