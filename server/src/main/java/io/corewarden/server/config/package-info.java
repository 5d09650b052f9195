/** What {@code corewarden.yaml} says about a site. */
@NullMarked
package io.corewarden.server.config;

import org.jspecify.annotations.NullMarked;
