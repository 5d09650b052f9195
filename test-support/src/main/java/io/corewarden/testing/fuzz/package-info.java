/** Coverage-guided fuzzing of the parsers, with Jazzer. */
@NullMarked
package io.corewarden.testing.fuzz;

import org.jspecify.annotations.NullMarked;
