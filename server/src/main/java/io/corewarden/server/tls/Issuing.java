package io.corewarden.server.tls;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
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
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** Makes certificates, each with a new key: ECDSA on the P-256 curve. */
public final class Issuing {

    /** For a client whose clock is behind. */
    private static final Duration BACKDATED = Duration.ofDays(2);

    private static final SecureRandom RANDOM = new SecureRandom();

    private final X500Principal subject;
    private final KeyPair keys;
    private final Instant now;
    private final Duration life;

    public Issuing(String commonName, Instant now, Duration life) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        this.subject = new X500Principal("CN=" + commonName);
        this.keys = generator.generateKeyPair();
        this.now = now;
        this.life = life;
    }

    public static GeneralNames alternativeNames(Set<String> names) {
        return new GeneralNames(names.stream()
                .sorted()
                .map(name ->
                        new GeneralName(IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                .toArray(GeneralName[]::new));
    }

    public Identity authority() throws IOException, GeneralSecurityException {
        return signed(
                draft(subject)
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                        .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)),
                keys.getPrivate());
    }

    public Identity selfSignedServer(GeneralNames names) throws IOException, GeneralSecurityException {
        return signed(serverDraft(subject, names), keys.getPrivate());
    }

    public Identity server(GeneralNames names, Identity authority) throws IOException, GeneralSecurityException {
        return signed(
                serverDraft(authority.certificate().getSubjectX500Principal(), names)
                        .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                        .addExtension(
                                Extension.authorityKeyIdentifier,
                                false,
                                new JcaX509ExtensionUtils()
                                        .createAuthorityKeyIdentifier(
                                                authority.certificate().getPublicKey())),
                authority.key());
    }

    private X509v3CertificateBuilder serverDraft(X500Principal issuer, GeneralNames names)
            throws IOException, GeneralSecurityException {
        return draft(issuer)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                .addExtension(Extension.subjectAlternativeName, false, names);
    }

    private X509v3CertificateBuilder draft(X500Principal issuer) throws IOException, GeneralSecurityException {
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

    private Identity signed(X509v3CertificateBuilder draft, PrivateKey signer) throws GeneralSecurityException {
        try {
            return new Identity(
                    keys.getPrivate(),
                    List.of(new JcaX509CertificateConverter()
                            .getCertificate(
                                    draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer)))));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }
}
