/** The engine's side of loans: the rails before one is decided, and the books kept afterwards. */
@NullMarked
package io.corewarden.engine.loan;

import org.jspecify.annotations.NullMarked;
