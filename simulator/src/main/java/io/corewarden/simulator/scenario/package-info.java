/** An admin's tests of their policies, in YAML: usage over time in, expected decisions out. */
@NullMarked
package io.corewarden.simulator.scenario;

import org.jspecify.annotations.NullMarked;
