/** What a replay found, and the report that shows it. */
@NullMarked
package io.corewarden.simulator.result;

import org.jspecify.annotations.NullMarked;
