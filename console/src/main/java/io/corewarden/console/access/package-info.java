/** Who may ask what: logins, sessions, roles, and the gate that stands before every route. */
@NullMarked
package io.corewarden.console.access;

import org.jspecify.annotations.NullMarked;
