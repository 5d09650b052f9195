/** Runs the benchmarks, each in a JVM of its own, and prints their figures beside their targets. */
@NullMarked
package io.corewarden.benchmarks;

import org.jspecify.annotations.NullMarked;
