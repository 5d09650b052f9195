/** What is past, filed so that it can be found fast. All of it comes from the topics, and filing twice does no harm. */
@NullMarked
package io.corewarden.console.index;

import org.jspecify.annotations.NullMarked;
