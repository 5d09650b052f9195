/** The ways out: SMTP, sendmail and HTTP, and the threads that wait on them. */
@NullMarked
package io.corewarden.executor.notice.messaging;

import org.jspecify.annotations.NullMarked;
