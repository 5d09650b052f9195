package io.corewarden.server.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class HeapWatchTest {

    /** What the JVM reports for {@code -Xmx256m}, which is less a survivor space. */
    private static final long DEFAULT_HEAP = 247L << 20;

    @Test
    void itAdvisesTwiceTheHeapOnceAnHour() {
        HeapWatch watch = new HeapWatch();

        assertThat(watch.warning(Instant.EPOCH, DEFAULT_HEAP)).get().asString().contains("-Xmx512m");
        assertThat(watch.warning(Instant.ofEpochSecond(3599), DEFAULT_HEAP)).isEmpty();
        assertThat(watch.warning(Instant.ofEpochSecond(3600), DEFAULT_HEAP)).isPresent();
    }
}
