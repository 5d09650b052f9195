/** Collects what a policy reports. */
@NullMarked
package io.corewarden.engine.finding;

import org.jspecify.annotations.NullMarked;
