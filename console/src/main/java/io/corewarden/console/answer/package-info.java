/** What the console knows, as records. They are the REST API's JSON and the commands' too, so they only grow. */
@NullMarked
package io.corewarden.console.answer;

import org.jspecify.annotations.NullMarked;
