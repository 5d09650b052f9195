/** Keys and certificates, for the broker and the console alike. */
@NullMarked
package io.corewarden.server.tls;

import org.jspecify.annotations.NullMarked;
