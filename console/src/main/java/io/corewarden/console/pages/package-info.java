/** The web pages: routes that ask the model and render its answers. */
@NullMarked
package io.corewarden.console.pages;

import org.jspecify.annotations.NullMarked;
