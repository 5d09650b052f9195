/** The REST API. {@code openapi.yaml} describes it, and tests hold the two together. */
@NullMarked
package io.corewarden.console.api;

import org.jspecify.annotations.NullMarked;
