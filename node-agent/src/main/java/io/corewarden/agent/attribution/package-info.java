/** Names the job and the user of a process. */
@NullMarked
package io.corewarden.agent.attribution;

import org.jspecify.annotations.NullMarked;
