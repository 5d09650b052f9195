package io.corewarden.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenCommandTest {

    @TempDir
    Path directory;

    private Shell shell;

    @BeforeEach
    void configure() throws IOException {
        shell = new Shell(directory).configured("data-dir: data");
    }

    private Shell.Result run(String line) {
        return shell.run(("token " + line).split(" ", -1));
    }

    private Path fileOf(String name) {
        return directory.resolve("data/console/tokens/" + name + ".json");
    }

    @Test
    void aTokenIsPrintedOnceAndOnlyItsHashIsKept() throws IOException {
        String token =
                run("create laptop --role user --user bob --for 30d").out().strip();
        String secret = token.substring("cw_laptop_".length());

        assertThat(token).matches("cw_laptop_[0-9a-f]{48}");
        assertThat(fileOf("laptop")).content().doesNotContain(secret);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(fileOf("laptop"))))
                .isEqualTo("rw-------");
        assertThat(run("list").out()).containsPattern("laptop +user +bob +\\d\\S+ +\\d\\S+");
        assertThat(run("list --json").out()).contains("\"user\":\"bob\"").doesNotContain(secret, "sha256");
    }

    @Test
    void aNameIsTakenUntilItIsRevoked() {
        run("create alice --role viewer");
        assertThat(run("create alice --role operator").err()).contains("Revoke it");
        assertThat(run("list").out()).contains("viewer");

        assertThat(run("revoke alice").exit()).isZero();
        assertThat(run("revoke alice").exit()).isEqualTo(1);
        assertThat(run("create alice --role operator").exit()).isZero();
    }

    @Test
    void aDamagedFileIsNamedAndHidesNoOther() throws IOException {
        run("create alice --role viewer");
        Files.writeString(fileOf("bob"), "{");

        assertThat(run("list"))
                .satisfies(list -> assertThat(list.out()).contains("alice"))
                .satisfies(list -> assertThat(list.err()).contains("the file of bob cannot be read"));
    }

    @Test
    void aTokenOfALaterReleaseLetsNobodyInAndIsNotOverwritten() throws IOException {
        run("create bob --role viewer");
        String later = Files.readString(fileOf("bob")).replace("\"format\":1", "\"format\":2");
        Files.writeString(fileOf("bob"), later);

        assertThat(run("list").err()).contains("bob cannot be read, so it lets nobody in", "a later release");
        assertThat(run("create bob --role viewer").exit()).isEqualTo(2);
        assertThat(fileOf("bob")).hasContent(later);
    }

    @ParameterizedTest
    @CsvSource({
        "create alice, --role",
        "create alice --role root, operator",
        "create ../alice --role viewer, up to 64 letters",
        "create alice --role viewer --user bob, sees every job",
        "create alice --role viewer --for 0s, never work"
    })
    void badUsageMakesNothing(String line, String cure) {
        Shell.Result result = run(line);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(cure);
        assertThat(directory.resolve("data")).doesNotExist();
    }
}
