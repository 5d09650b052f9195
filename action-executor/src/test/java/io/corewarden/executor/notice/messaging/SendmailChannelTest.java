package io.corewarden.executor.notice.messaging;

import static io.corewarden.executor.notice.messaging.Samples.AMPLE;
import static io.corewarden.executor.notice.messaging.Samples.MAILS;
import static io.corewarden.executor.notice.messaging.Samples.WARNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.corewarden.executor.notice.DeliveryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class SendmailChannelTest {

    @TempDir
    Path directory;

    @Test
    void theRecipientFollowsTheOptionsAndTheMailComesOnStandardInput() throws Exception {
        Path program = script("printf '%s\\n' \"$@\" > \"$0.args\"; cat > \"$0.mail\"");

        new SendmailChannel(program, MAILS, AMPLE).send("o'neil@example.org", WARNING);

        assertThat(Files.readAllLines(Path.of(program + ".args")))
                .containsExactly("-i", "-f", "hpc@example.org", "--", "o'neil@example.org");
        assertThat(Files.readString(Path.of(program + ".mail")))
                .contains("\nTo: o'neil@example.org\n", "\nSubject: [lab] Warning about job 7", "\n\nJob 7 was granted")
                .doesNotContain("\r");
    }

    @ParameterizedTest
    @CsvSource({"67,false", "75,true"})
    void aFailureIsReportedInSendmailsWords(int code, boolean mayPass) throws Exception {
        DeliveryException failure = failure(script("echo 'it went wrong' >&2; exit " + code), AMPLE);

        assertThat(failure.why()).contains("ended with " + code + " (it went wrong)");
        assertThat(failure.mayPass()).isEqualTo(mayPass);
    }

    @Test
    void aHungProgramIsKilledAtTheDeadline() throws Exception {
        assertThat(failure(script("exec sleep 987"), Samples.SHORT)).hasMessageContaining("was killed");

        await().atMost(AMPLE)
                .until(() -> ProcessHandle.current()
                        .children()
                        .noneMatch(
                                child -> child.info().commandLine().orElse("").endsWith("sleep 987")));
    }

    @Test
    void aMissingProgramNamesTheSetting() {
        assertThat(failure(directory.resolve("none"), AMPLE)).hasMessageContaining("Check notices.mail.sendmail");
    }

    private Path script(String commands) throws IOException {
        Path file = Files.writeString(directory.resolve("send mail"), "#!/bin/sh\n" + commands + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private static DeliveryException failure(Path program, Duration deadline) {
        return catchThrowableOfType(
                DeliveryException.class,
                () -> new SendmailChannel(program, MAILS, deadline).send("alice@example.org", WARNING));
    }
}
