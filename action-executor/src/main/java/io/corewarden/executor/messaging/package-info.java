/** Connects the executor, which is already running, to Kafka and to Quarkus. */
@NullMarked
package io.corewarden.executor.messaging;

import org.jspecify.annotations.NullMarked;
