package io.corewarden.server.broker;

import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Set;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/**
 * The site's private CA and the broker's certificate. Credentials trust the CA, which is made once and never replaced;
 * the certificate is reissued whenever it no longer fits.
 *
 * @param authorityPem the CA's certificate, without its key
 * @param brokerFile the broker's key and certificate
 */
record Certificates(String authorityPem, Path brokerFile) {

    private static final Duration AUTHORITY_LIFE = Duration.ofDays(50 * 365);
    private static final Duration BROKER_LIFE = Duration.ofDays(5 * 365);
    /** Renewal happens at a start, so this is how long a server can surely run without one. */
    private static final Duration RENEW_WITHIN = Duration.ofDays(3 * 365);
    /** For a node whose clock is behind. */
    private static final Duration BACKDATED = Duration.ofDays(2);

    private static final SecureRandom RANDOM = new SecureRandom();

    static Certificates ensure(Path directory, Set<String> names, Instant now) throws IOException {
        Path brokerFile = SecretFiles.directory(directory).resolve("broker.pem");
        try {
            Identity authority = authority(directory.resolve("ca.pem"), now);
            GeneralNames wanted = alternativeNames(names);
            if (!fits(brokerFile, authority, wanted, now)) {
                issue(authority, wanted, now).write(brokerFile);
            }
            return new Certificates(authority.certificatePem(), brokerFile);
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new BusException(
                    "the broker's certificate cannot be made: " + Failures.reason(e)
                            + ". Check that this Java allows ECDSA on the P-256 curve.",
                    e);
        }
    }

    private static Identity authority(Path file, Instant now)
            throws IOException, GeneralSecurityException, OperatorCreationException {
        if (Files.notExists(file)) {
            newAuthority(now).write(file);
        }
        try {
            return Identity.read(file);
        } catch (IOException | GeneralSecurityException e) {
            throw new BusException(
                    "the CA in " + file + " cannot be read: " + Failures.reason(e) + ". Restore it from a backup;"
                            + " or delete it, and then enroll every client again.",
                    e);
        }
    }

    private static boolean fits(Path file, Identity authority, GeneralNames names, Instant now) {
        try {
            X509Certificate certificate = Identity.read(file).certificate();
            certificate.verify(authority.certificate().getPublicKey());
            certificate.checkValidity(Date.from(now));
            certificate.checkValidity(Date.from(now.plus(RENEW_WITHIN)));
            return names.equals(GeneralNames.fromExtensions(
                    new JcaX509CertificateHolder(certificate).getExtensions(), Extension.subjectAlternativeName));
        } catch (IOException | GeneralSecurityException missingOrUnfit) {
            return false;
        }
    }

    private static Identity newAuthority(Instant now)
            throws IOException, GeneralSecurityException, OperatorCreationException {
        KeyPair keys = newKeys();
        X500Principal name = new X500Principal("CN=Corewarden CA " + Account.randomHex(4));
        X509v3CertificateBuilder draft = draft(name, name, keys, now, AUTHORITY_LIFE)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
        return new Identity(keys.getPrivate(), sign(draft, keys.getPrivate()));
    }

    private static Identity issue(Identity authority, GeneralNames names, Instant now)
            throws IOException, GeneralSecurityException, OperatorCreationException {
        KeyPair keys = newKeys();
        X509Certificate issuer = authority.certificate();
        X500Principal name = new X500Principal("CN=Corewarden broker");
        X509v3CertificateBuilder draft = draft(issuer.getSubjectX500Principal(), name, keys, now, BROKER_LIFE)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                .addExtension(Extension.subjectAlternativeName, false, names)
                .addExtension(
                        Extension.authorityKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createAuthorityKeyIdentifier(issuer.getPublicKey()));
        return new Identity(keys.getPrivate(), sign(draft, authority.key()));
    }

    static X509v3CertificateBuilder draft(
            X500Principal issuer, X500Principal subject, KeyPair keys, Instant now, Duration life)
            throws IOException, GeneralSecurityException {
        return new JcaX509v3CertificateBuilder(
                        issuer,
                        new BigInteger(127, RANDOM).add(BigInteger.ONE),
                        Date.from(now.minus(BACKDATED)),
                        Date.from(now.plus(life)),
                        subject,
                        keys.getPublic())
                .addExtension(
                        Extension.subjectKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createSubjectKeyIdentifier(keys.getPublic()));
    }

    static X509Certificate sign(X509v3CertificateBuilder draft, PrivateKey key)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)));
    }

    static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    static GeneralNames alternativeNames(Set<String> names) {
        return new GeneralNames(names.stream()
                .sorted()
                .map(name ->
                        new GeneralName(IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                .toArray(GeneralName[]::new));
    }
}
