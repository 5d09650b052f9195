/** Lends the CPUs of suspended jobs to a waiting one, and sees that they come back. */
@NullMarked
package io.corewarden.executor.loan;

import org.jspecify.annotations.NullMarked;
