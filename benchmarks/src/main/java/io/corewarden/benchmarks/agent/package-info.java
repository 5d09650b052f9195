/** What the node agent costs, and how true its figures are. Its loads are the C programs in {@code src/main/c}. */
@NullMarked
package io.corewarden.benchmarks.agent;

import org.jspecify.annotations.NullMarked;
