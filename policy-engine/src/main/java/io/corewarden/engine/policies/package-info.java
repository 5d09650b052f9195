/** The built-in policies. They use {@code io.corewarden.api} alone, as any plugin would. */
@NullMarked
package io.corewarden.engine.policies;

import org.jspecify.annotations.NullMarked;
