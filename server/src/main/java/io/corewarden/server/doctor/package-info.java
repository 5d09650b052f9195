/** Looks at a site, changes nothing, and says what is wrong and how to mend it. */
@NullMarked
package io.corewarden.server.doctor;

import org.jspecify.annotations.NullMarked;
