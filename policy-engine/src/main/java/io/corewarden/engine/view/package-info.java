/** What the engine knows of the cluster, and the view of it that policies get. */
@NullMarked
package io.corewarden.engine.view;

import org.jspecify.annotations.NullMarked;
