/** The greedy job's story, told with real processes on this machine. */
@NullMarked
package io.corewarden.server.demo;

import org.jspecify.annotations.NullMarked;
