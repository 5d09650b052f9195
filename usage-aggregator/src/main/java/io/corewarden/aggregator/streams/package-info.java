/** The Kafka Streams topology around the two stages. */
@NullMarked
package io.corewarden.aggregator.streams;

import org.jspecify.annotations.NullMarked;
