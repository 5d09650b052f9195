/** The fair-share policy: who may borrow, where, and from whom. */
@NullMarked
package io.corewarden.engine.policies.fairshare;

import org.jspecify.annotations.NullMarked;
