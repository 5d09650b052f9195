/** Policies that an admin writes in {@code corewarden.yaml}: a CEL condition over a job, a user or a node, and a message. */
@NullMarked
package io.corewarden.engine.rules;

import org.jspecify.annotations.NullMarked;
