package io.corewarden.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialTest {

    private static final Credential CREDENTIAL = new Credential(
            new BusAddress(
                    "lab",
                    Map.of(
                            "bootstrap.servers", "head:9092",
                            "sasl.jaas.config", "module required password=\"s3\\cret\";",
                            "ssl.truststore.certificates", "-----BEGIN-----\nabc\n-----END-----")),
            "agent",
            "node01");

    @TempDir
    Path folder;

    @Test
    void aFileSavedOnWindowsReadsLikeACleanOne() throws Exception {
        Path file = Files.writeString(
                folder.resolve("c"), "\uFEFF" + CREDENTIAL.toFileText().replace("\n", "\r\n"));

        assertThat(Credential.read(file)).isEqualTo(CREDENTIAL);
    }

    @Test
    void anotherKindOfFileIsRefusedWithTheCure() throws Exception {
        Path file = Files.writeString(folder.resolve("corewarden.yaml"), "cluster: lab\n");

        assertThatIOException()
                .isThrownBy(() -> Credential.read(file))
                .withMessageContainingAll("corewarden.yaml is not a credential", "corewarden enroll");
    }

    @Test
    void printingItShowsNoSecret() {
        assertThat(CREDENTIAL.toString()).contains("head:9092").doesNotContain("s3");
    }
}
