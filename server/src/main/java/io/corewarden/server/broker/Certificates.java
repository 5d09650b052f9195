package io.corewarden.server.broker;

import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BrokerFiles;
import io.corewarden.server.config.BusSettings;
import io.corewarden.server.config.SiteCertificate;
import io.corewarden.server.tls.Identity;
import io.corewarden.server.tls.Issuing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.bouncycastle.asn1.x509.GeneralNames;

/**
 * The broker's certificate and the CA that credentials trust. A site that gives neither gets a private CA, which is made
 * once and never replaced, and a certificate that is reissued whenever it no longer fits.
 *
 * @param authorityPem the CA's certificate, without its key
 */
public record Certificates(String authorityPem, SiteCertificate broker) {

    private static final String DIRECTORY = "tls";
    private static final String AUTHORITY = "ca.pem";
    private static final String BROKER = "broker.pem";

    private static final Duration AUTHORITY_LIFE = Duration.ofDays(50 * 365);
    private static final Duration BROKER_LIFE = Duration.ofDays(5 * 365);
    /** Renewal happens at a start, so this is how long a server can surely run without one. */
    private static final Duration RENEW_WITHIN = Duration.ofDays(3 * 365);

    /** Empty for a broker that needs no TLS. */
    static Optional<Certificates> of(BusSettings.Embedded settings, Listener listener, Instant now) throws IOException {
        BrokerFiles files = settings.files();
        if (files.authority().isEmpty()) {
            return listener.tls()
                    ? Optional.of(ensure(settings.directory().resolve(DIRECTORY), listener.names(), now))
                    : Optional.empty();
        }
        SiteCertificate given = files.certificate()
                .orElseThrow(() -> new BusException("the broker has bus.ca-file, but no certificate from that CA."
                        + " Add bus.certificate-file and bus.key-file."));
        try {
            BrokerTls.read(given);
        } catch (IOException e) {
            throw new BusException(String.valueOf(e.getMessage()), e);
        }
        return Optional.of(new Certificates(trusted(files.authority().get()), given));
    }

    /** What a site's {@code bus.ca-file} holds. */
    static String trusted(Path file) {
        try {
            return Identity.certificatesPem(file);
        } catch (IOException | GeneralSecurityException e) {
            throw new BusException(
                    "bus.ca-file cannot be used: " + Failures.reason(e) + ". Give the CA's certificate as PEM.", e);
        }
    }

    static Certificates ensure(Path directory, Set<String> names, Instant now) throws IOException {
        Path brokerFile = SecretFiles.directory(directory).resolve(BROKER);
        try {
            if (Files.notExists(directory.resolve(AUTHORITY))) {
                Issuing issuing = new Issuing("Corewarden CA " + Account.randomHex(4), now, AUTHORITY_LIFE);
                SecretFiles.replace(
                        directory.resolve(AUTHORITY), issuing.authority().toFileText());
            }
            Identity authority = authority(directory);
            if (!fits(brokerFile, authority, names, now)) {
                issue(brokerFile, authority, Issuing.alternativeNames(names), now);
            }
            return new Certificates(authority.certificatePem(), new SiteCertificate(brokerFile, brokerFile));
        } catch (GeneralSecurityException e) {
            throw new BusException(
                    "the broker's certificate cannot be made: " + Failures.reason(e)
                            + ". Check that this Java allows ECDSA on the P-256 curve.",
                    e);
        }
    }

    /** Gives the broker a new key and certificate, which one that runs takes up by itself. Returns its expiry. */
    public static Instant rotate(BusSettings.Embedded settings, Instant now) {
        Path directory = settings.directory().resolve(DIRECTORY);
        Path file = directory.resolve(BROKER);
        if (Files.notExists(file)) {
            throw new BusException("there is no certificate in " + directory + ". A broker on loopback needs none;"
                    + " for any other, run this on its machine.");
        }
        try {
            issue(file, authority(directory), Identity.read(file).names(), now);
            return now.plus(BROKER_LIFE);
        } catch (IOException | GeneralSecurityException e) {
            throw new BusException(
                    "the broker's certificate cannot be replaced (" + Failures.reason(e)
                            + "). Run this as the server's account; or delete " + file + ", and restart the server.",
                    e);
        }
    }

    private static Identity authority(Path directory) throws IOException {
        Path file = directory.resolve(AUTHORITY);
        try {
            return Identity.read(file);
        } catch (IOException | GeneralSecurityException e) {
            throw new BusException(
                    "the CA in " + file + " cannot be read: " + Failures.reason(e) + ". Restore it from a backup;"
                            + " or delete it, and then enroll every client again.",
                    e);
        }
    }

    private static boolean fits(Path file, Identity authority, Set<String> names, Instant now) {
        try {
            Identity broker = Identity.read(file);
            broker.certificate().verify(authority.certificate().getPublicKey());
            return broker.serves(names, now, now.plus(RENEW_WITHIN));
        } catch (IOException | GeneralSecurityException missingOrUnfit) {
            return false;
        }
    }

    private static void issue(Path file, Identity authority, GeneralNames names, Instant now)
            throws IOException, GeneralSecurityException {
        SecretFiles.replace(
                file,
                new Issuing("Corewarden broker", now, BROKER_LIFE)
                        .server(names, authority)
                        .toFileText());
    }
}
