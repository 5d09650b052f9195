package io.corewarden.server.broker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import java.util.Set;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.operator.OperatorCreationException;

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
        GeneralNames wanted = Certificates.alternativeNames(names);
        try {
            if (!fits(keyFile, wanted, now)) {
                issue(wanted, now).write(keyFile);
            }
            Identity identity = Identity.read(keyFile);
            Files.writeString(certificateFile, identity.certificatePem());
            byte[] digest = MessageDigest.getInstance("SHA-256")
                    .digest(identity.certificate().getEncoded());
            return new SelfSigned(
                    certificateFile,
                    keyFile,
                    HexFormat.ofDelimiter(":").withUpperCase().formatHex(digest));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IOException("this Java does not allow ECDSA on the P-256 curve", e);
        }
    }

    private static boolean fits(Path file, GeneralNames names, Instant now) {
        try {
            X509Certificate certificate = Identity.read(file).certificate();
            certificate.checkValidity(Date.from(now));
            certificate.checkValidity(Date.from(now.plus(RENEW_WITHIN)));
            return names.equals(GeneralNames.fromExtensions(
                    new JcaX509CertificateHolder(certificate).getExtensions(), Extension.subjectAlternativeName));
        } catch (IOException | GeneralSecurityException missingOrUnfit) {
            return false;
        }
    }

    private static Identity issue(GeneralNames names, Instant now)
            throws IOException, GeneralSecurityException, OperatorCreationException {
        KeyPair keys = Certificates.newKeys();
        X500Principal name = new X500Principal("CN=Corewarden console");
        X509v3CertificateBuilder draft = Certificates.draft(name, name, keys, now, LIFE)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                .addExtension(Extension.subjectAlternativeName, false, names);
        return new Identity(keys.getPrivate(), Certificates.sign(draft, keys.getPrivate()));
    }
}
