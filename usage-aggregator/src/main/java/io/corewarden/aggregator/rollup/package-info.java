/** The second stage: the nodes' windows into totals per run and per user. */
@NullMarked
package io.corewarden.aggregator.rollup;

import org.jspecify.annotations.NullMarked;
