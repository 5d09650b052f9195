/** What was measured: the public node-usage, job-usage and user-usage topics. */
@NullMarked
package io.corewarden.bus.usage;

import org.jspecify.annotations.NullMarked;
