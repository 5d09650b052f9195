/** What the scheduler says: the cluster-state and allocations topics. */
@NullMarked
package io.corewarden.bus.state;

import org.jspecify.annotations.NullMarked;
