package io.corewarden.server.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.Endpoint;
import io.corewarden.server.tls.Identity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificatesTest {

    private static final Instant NOW = Instant.parse("2026-01-05T10:00:00Z");

    @TempDir
    Path directory;

    private X509Certificate brokerCertificate(Instant now, String... names) throws Exception {
        return Identity.read(Certificates.ensure(directory, Set.of(names), now)
                        .broker()
                        .keyFile())
                .certificate();
    }

    @Test
    void aCertificateThatFitsIsKept() throws Exception {
        X509Certificate first = brokerCertificate(NOW, "head", "10.0.0.1", "fd00::1");

        assertThat(brokerCertificate(NOW.plus(Duration.ofDays(30)), "fd00::1", "head", "10.0.0.1"))
                .isEqualTo(first);
    }

    @Test
    void aNewNameGetsANewCertificateFromTheSameCa() throws Exception {
        brokerCertificate(NOW, "head");
        X509Certificate authority = Identity.read(directory.resolve("ca.pem")).certificate();

        X509Certificate renamed = brokerCertificate(NOW, "login", "10.0.0.1");

        renamed.verify(authority.getPublicKey());
        assertThat(renamed.getSubjectAlternativeNames())
                .map(name -> (Object) name.get(1))
                .containsExactlyInAnyOrder("login", "10.0.0.1");
    }

    @Test
    void itIsRenewedLongBeforeItExpires() throws Exception {
        X509Certificate first = brokerCertificate(NOW, "head");
        X509Certificate authority = Identity.read(directory.resolve("ca.pem")).certificate();

        X509Certificate renewed =
                brokerCertificate(first.getNotAfter().toInstant().minus(Duration.ofDays(700)), "head");

        renewed.verify(authority.getPublicKey());
        assertThat(renewed.getNotAfter()).isAfter(first.getNotAfter());
    }

    @Test
    void aRotationGivesANewKeyForTheSameNamesFromTheSameCa() throws Exception {
        Path tls = directory.resolve("tls");
        Path file = Certificates.ensure(tls, Set.of("head"), NOW).broker().keyFile();
        Identity first = Identity.read(file);

        Certificates.rotate(new BusSettings.Embedded(directory, new Endpoint("head", 9092), Optional.empty(), 1), NOW);

        Identity second = Identity.read(file);
        second.certificate()
                .verify(Identity.read(tls.resolve("ca.pem")).certificate().getPublicKey());
        assertThat(second.key()).isNotEqualTo(first.key());
        assertThat(second.names()).isEqualTo(first.names());
    }

    @Test
    void aDamagedCaIsNeverReplacedUnasked() throws Exception {
        Files.writeString(directory.resolve("ca.pem"), "damaged");

        assertThatThrownBy(() -> brokerCertificate(NOW, "head")).hasMessageContaining("Restore it from a backup");
        assertThat(directory.resolve("ca.pem")).hasContent("damaged");
    }
}
