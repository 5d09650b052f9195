/** Listings that somebody saved to files. */
@NullMarked
package io.corewarden.executor.saved;

import org.jspecify.annotations.NullMarked;
