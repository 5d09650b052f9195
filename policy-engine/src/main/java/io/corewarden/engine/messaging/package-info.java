/** Connects the engine to Kafka and to Quarkus. */
@NullMarked
package io.corewarden.engine.messaging;

import org.jspecify.annotations.NullMarked;
