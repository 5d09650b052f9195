/** Answers the questions from what is live and what is filed, and checks an operator's orders. */
@NullMarked
package io.corewarden.console.model;

import org.jspecify.annotations.NullMarked;
