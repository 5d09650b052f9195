/** Turns the kernel's running totals into what each job used and wanted in one interval. */
@NullMarked
package io.corewarden.agent.measure;

import org.jspecify.annotations.NullMarked;
