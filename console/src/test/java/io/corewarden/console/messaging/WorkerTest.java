package io.corewarden.console.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class WorkerTest {

    @Test
    void aCodecThatCannotBeLoadedIsToldAndDoesNotEndTheFeedInSilence() {
        Worker worker = new Worker("feed", any -> {
            throw new UnsatisfiedLinkError("no zstd");
        });

        worker.start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(
                            () -> assertThat(worker.trouble()).get().asString().contains("no zstd"));
        } finally {
            worker.stop();
        }
    }
}
