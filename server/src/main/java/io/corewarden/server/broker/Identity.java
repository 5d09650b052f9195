package io.corewarden.server.broker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;

/** A private key and its certificate. They share one PEM file, so a crash cannot leave a pair that does not match. */
record Identity(PrivateKey key, X509Certificate certificate) {

    static Identity read(Path file) throws IOException, GeneralSecurityException {
        try (PEMParser pem = new PEMParser(new StringReader(Files.readString(file, US_ASCII)))) {
            if (pem.readObject() instanceof PrivateKeyInfo key
                    && pem.readObject() instanceof X509CertificateHolder certificate) {
                return new Identity(
                        new JcaPEMKeyConverter().getPrivateKey(key),
                        new JcaX509CertificateConverter().getCertificate(certificate));
            }
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new GeneralSecurityException("it is not PEM", e);
        }
        throw new GeneralSecurityException("it does not hold a private key and then a certificate");
    }

    void write(Path file) throws IOException {
        SecretFiles.replace(file, pem(new PemObject("PRIVATE KEY", key.getEncoded())) + certificatePem());
    }

    String certificatePem() {
        return pem(certificate);
    }

    private static String pem(Object object) {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(object);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return certificate.getSubjectX500Principal().getName();
    }
}
