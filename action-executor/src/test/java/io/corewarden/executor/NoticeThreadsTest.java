package io.corewarden.executor;

import static io.corewarden.executor.FakeScheduler.FIRST_RUN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.decision.Action;
import io.corewarden.executor.journal.MemoryJournal;
import io.corewarden.executor.notice.Address;
import io.corewarden.executor.notice.AddressBook;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.NoticeSettings.Mail;
import io.corewarden.executor.notice.NoticeSettings.Security;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.Templates;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class NoticeThreadsTest {

    private final FakeScheduler scheduler = new FakeScheduler();
    private final Decisions decide = new Decisions(Clock.systemUTC());

    @Test
    void aHungMailServerDelaysNoActionAndNoResume() throws Exception {
        try (LogCapture log = new LogCapture();
                ServerSocket hung = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ExecutorRuntime runtime = start(hung.getLocalPort())) {
            hung.setSoTimeout(60_000);
            runtime.handle(decide.to(Action.NOTIFY, FIRST_RUN).toMessage("lab"), 0, 0);
            try (Socket mail = hung.accept()) {
                runtime.handle(
                        decide.toSuspend(FIRST_RUN, Duration.ofSeconds(3)).toMessage("lab"), 0, 1);

                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(scheduler.effects).containsExactly("suspend", "resume"));
            }
        }
    }

    private ExecutorRuntime start(int port) {
        Mail mail = new Mail(
                new Smtp("localhost", port, Security.NONE, null, null),
                new Address("hpc@example.org"),
                new AddressBook("example.org", Map.of(), List.of()),
                12);
        NoticeSettings notices = new NoticeSettings(
                false, mail, List.of(), Templates.BUILT_IN, Duration.ZERO, Duration.ZERO, Duration.ofMinutes(2));
        return ExecutorRuntime.start("lab", ExecutorSettings.defaults(), notices, scheduler, new MemoryJournal(), null);
    }
}
