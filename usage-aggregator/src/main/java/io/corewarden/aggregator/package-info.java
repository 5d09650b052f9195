/** What the aggregator's stages share: their settings and the stores they keep state in. */
@NullMarked
package io.corewarden.aggregator;

import org.jspecify.annotations.NullMarked;
