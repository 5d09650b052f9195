/** What may be asked of the console and done through it, and by whom. */
@NullMarked
package io.corewarden.console.ask;

import org.jspecify.annotations.NullMarked;
