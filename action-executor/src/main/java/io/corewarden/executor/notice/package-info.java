/** Tells owners and admins by mail and webhook: who hears what, in which words, and when. */
@NullMarked
package io.corewarden.executor.notice;

import org.jspecify.annotations.NullMarked;
