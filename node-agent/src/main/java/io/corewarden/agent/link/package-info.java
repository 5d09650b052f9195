/** The ways to write to the samples topic: a lean one for the usual credentials, and Kafka's producer for the rest. */
@NullMarked
package io.corewarden.agent.link;

import org.jspecify.annotations.NullMarked;
