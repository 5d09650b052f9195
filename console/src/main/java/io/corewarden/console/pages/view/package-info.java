/** Puts the model's answers into the words and shapes that the templates show. */
@NullMarked
package io.corewarden.console.pages.view;

import org.jspecify.annotations.NullMarked;
