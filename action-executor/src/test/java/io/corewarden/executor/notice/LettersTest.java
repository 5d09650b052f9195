package io.corewarden.executor.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Mode;
import io.corewarden.bus.decision.Subject;
import io.corewarden.executor.notice.Letters.Letter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LettersTest {

    @TempDir
    Path directory;

    @Test
    void theMailInTheManualIsTheMailThatIsSent() throws IOException {
        Letter letter = write(
                Templates.BUILT_IN,
                Notes.warning("5_1", "alice"),
                Notes.warning("5_2", "alice"),
                Notes.warning("5_3", "alice"));

        assertThat(Files.readString(Path.of(System.getProperty("corewarden.root"), "docs/notices.md")))
                .contains("Subject: " + letter.subject() + "\n\n" + letter.body());
    }

    @Test
    void aDisabledPolicyIsAnAlertForTheAdminWithItsOwnCure() {
        Decision disabled = new Decision(
                "d1",
                Notes.TIME,
                Notes.TIME.plusSeconds(60),
                "debug-queue",
                Action.NOTIFY,
                Mode.ENFORCE,
                Subject.NONE,
                "policy-disabled",
                "debug-queue is disabled: it threw.",
                Map.of(),
                "Replace its jar.",
                null,
                null);

        assertThat(write(Templates.BUILT_IN, Note.of(disabled)))
                .isEqualTo(new Letter(
                        "[lab] Corewarden needs its admin",
                        "debug-queue is disabled: it threw.\n\nReplace its jar.\n"));
        assertThat(write(Templates.BUILT_IN, Note.alert("a1", "Job 7 is stuck.", Notes.TIME))
                        .body())
                .contains("Job 7 is stuck.", "Check that the scheduler answers");
    }

    @ParameterizedTest
    @EnumSource
    void everyKindHasASoundBuiltInTemplate(Note.Kind kind) {
        assertThat(Templates.BUILT_IN.of(kind).fillBody(name -> "<" + name + ">"))
                .contains("<reason>");
    }

    @Test
    void anEditedTemplateIsUsedAndUsersTextIsNotExpanded() throws IOException {
        Files.writeString(
                directory.resolve("warning.txt"),
                "Subject: Achtung {{ job }}\r\n\r\n{{reason}} Grenze {{limit}}.\r\n\r\nErgebnis: {{result}}\r\n\r\n{{next}}");
        Templates templates = Templates.read(directory);

        assertThat(write(templates, Notes.saying("7", "alice", "'{{advice}} $1 \\\n' runs.")))
                .isEqualTo(new Letter("Achtung 7", """
                        '{{advice}} $1 \\?' runs. Grenze 1.6.

                        If this goes on, the job will be terminated in 9m, not before 2026-03-02 09:09:00 UTC.
                        """));
        assertThat(write(templates, Note.of(Notes.decision(Action.ALL_CLEAR, "7", "alice", "Fine.", null)))
                        .subject())
                .isEqualTo("[lab] All clear for job 7 of alice on node01");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "warning.txt|Hello|warning.txt:1: a template begins with its subject",
                "warning.txt|Subject: x~Bcc: y~~{{reason}}|warning.txt:2: the subject is one line",
                "warning.txt|Subject: x~~{{reason}}~{{nxet}}|warning.txt:4: there is no {{nxet}}. Use one of cluster",
                "warning.txt|Subject: x~~{{reason}} {{next}|warning.txt:3: these braces enclose no name",
                "warning.txt|Subject: x~~{{reason}}|warning.txt:3: the body lacks {{next}}",
                "warnign.txt|Subject: x~~{{reason}}|warnign.txt: no template has this name. Use one of warning.txt"
            })
    void aWrongTemplateIsRefusedWithItsLineAndTheCure(String file, String text, String error) throws IOException {
        Files.writeString(directory.resolve(file), text.replace('~', '\n'));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Templates.read(directory))
                .withMessageContaining(error);
    }

    private static Letter write(Templates templates, Note... notes) {
        return new Letters("lab", templates, ZoneId.of("UTC"))
                .write(
                        new Batch(List.of(notes), Notes.TIME, Notes.TIME.plusSeconds(6 * 3600)),
                        UnaryOperator.identity());
    }
}
