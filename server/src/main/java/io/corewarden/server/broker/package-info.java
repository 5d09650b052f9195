/** The Kafka broker that runs inside the server, with its accounts and certificates. */
@NullMarked
package io.corewarden.server.broker;

import org.jspecify.annotations.NullMarked;
