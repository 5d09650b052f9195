/** The first stage: a node's samples into windows, joined to what the scheduler granted there. */
@NullMarked
package io.corewarden.aggregator.node;

import org.jspecify.annotations.NullMarked;
