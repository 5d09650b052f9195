package io.corewarden.server.run;

import io.corewarden.server.broker.SecretFiles;
import io.corewarden.server.tls.Identity;
import io.corewarden.server.tls.Issuing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Set;

/**
 * The console's certificate at a site that has none. It is not the broker's CA that signs it: a browser told to trust
 * that CA would trust it for every name there is.
 *
 * @param certificateFile for clients to trust
 * @param keyFile holds the certificate too
 * @param fingerprint its SHA-256, as browsers show it
 */
public record SelfSigned(Path certificateFile, Path keyFile, String fingerprint) {

    /** Some browsers refuse more than 825 days. */
    private static final Duration LIFE = Duration.ofDays(800);

    private static final Duration RENEW_WITHIN = Duration.ofDays(365);

    /** Keeps the one that is there for as long as it fits. */
    public static SelfSigned ensure(Path directory, Set<String> names, Instant now) throws IOException {
        Path keyFile = SecretFiles.directory(directory).resolve("key.pem");
        Path certificateFile = directory.resolve("certificate.pem");
        try {
            if (!fits(keyFile, names, now)) {
                Issuing issuing = new Issuing("Corewarden console", now, LIFE);
                SecretFiles.replace(
                        keyFile,
                        issuing.selfSignedServer(Issuing.alternativeNames(names))
                                .toFileText());
            }
            Identity identity = Identity.read(keyFile);
            Files.writeString(certificateFile, identity.certificatePem());
            byte[] digest = MessageDigest.getInstance("SHA-256")
                    .digest(identity.certificate().getEncoded());
            return new SelfSigned(
                    certificateFile,
                    keyFile,
                    HexFormat.ofDelimiter(":").withUpperCase().formatHex(digest));
        } catch (GeneralSecurityException e) {
            throw new IOException("this Java does not allow ECDSA on the P-256 curve", e);
        }
    }

    private static boolean fits(Path file, Set<String> names, Instant now) {
        try {
            return Identity.read(file).serves(names, now, now.plus(RENEW_WITHIN));
        } catch (IOException | GeneralSecurityException missingOrDamaged) {
            return false;
        }
    }
}
