/** The capacity policy: nodes that advertise more or fewer CPUs than they have, or than they did. */
@NullMarked
package io.corewarden.engine.policies.capacity;

import org.jspecify.annotations.NullMarked;
