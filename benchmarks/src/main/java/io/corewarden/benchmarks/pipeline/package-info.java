/** The aggregator and the whole server, as packaged, under the load of a made-up cluster. */
@NullMarked
package io.corewarden.benchmarks.pipeline;

import org.jspecify.annotations.NullMarked;
