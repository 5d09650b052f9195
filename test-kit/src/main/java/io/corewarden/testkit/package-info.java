/** Tests for policies: begin with {@link io.corewarden.testkit.TestCluster}. This package only grows, while everything else in the kit's jar may change with any release. */
@NullMarked
package io.corewarden.testkit;

import org.jspecify.annotations.NullMarked;
