/** What an operator sees and steers, built from the topics alone. */
@NullMarked
package io.corewarden.console;

import org.jspecify.annotations.NullMarked;
