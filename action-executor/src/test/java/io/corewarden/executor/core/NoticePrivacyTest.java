package io.corewarden.executor.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.notice.Note;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoticePrivacyTest {

    @ParameterizedTest
    @ValueSource(strings = {"hush", "hush's a b", "hush\u001b[0m", " hush "})
    void whatTheSchedulerIsGivenNamesNoProgram(String program) {
        Decision decision = new Decision(
                "d1",
                Instant.EPOCH,
                Instant.EPOCH,
                "overuse",
                Action.NOTIFY,
                Mode.ENFORCE,
                new Subject("7", "r", "bob", "node01"),
                "uses-more",
                "Job 7 uses 4 CPUs. The busiest program is '" + program + "' (pid 9, 4 threads).",
                Map.of("topProcesses", List.of(Map.of("name", program))),
                null,
                null,
                null);

        assertThat(List.of(Notice.line(Note.of(decision)), Notice.forDrain(decision)))
                .containsOnly(
                        "Corewarden: Job 7 uses 4 CPUs. The busiest program is not named here (pid 9, 4 threads).");
    }
}
