/** The cost of reading a large scheduler's listing, from stand-ins for its commands. */
@NullMarked
package io.corewarden.benchmarks.poll;

import org.jspecify.annotations.NullMarked;
