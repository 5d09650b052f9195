/** Each role's Prometheus metrics. Anybody may read them, so no label names a user, job or node. */
@NullMarked
package io.corewarden.server.metrics;

import org.jspecify.annotations.NullMarked;
