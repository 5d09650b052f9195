/** The console's edge: follows the topics, and writes operators' orders. */
@NullMarked
package io.corewarden.console.messaging;

import org.jspecify.annotations.NullMarked;
