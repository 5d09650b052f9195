package io.corewarden.server.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.util.io.pem.PemObject;

/**
 * A private key and its certificate. Ours share one PEM file, so a crash cannot leave a pair that does not match.
 *
 * @param chain its own certificate first
 */
public record Identity(PrivateKey key, List<X509Certificate> chain) {

    private static final int MAX_BYTES = 128 * 1024;

    public static Identity read(Path file) throws IOException, GeneralSecurityException {
        return read(file, file);
    }

    /** The key is RSA or EC, with no passphrase. */
    public static Identity read(Path certificateFile, Path keyFile) throws IOException, GeneralSecurityException {
        for (Object object : objectsIn(keyFile)) {
            Object key = object instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : object;
            if (key instanceof PrivateKeyInfo info) {
                Identity identity =
                        new Identity(new JcaPEMKeyConverter().getPrivateKey(info), certificatesIn(certificateFile));
                identity.requirePair();
                return identity;
            }
        }
        throw new GeneralSecurityException(keyFile + " holds no private key that is free of a passphrase");
    }

    /** The certificates in a file, without any key that lies beside them. */
    public static String certificatesPem(Path file) throws IOException, GeneralSecurityException {
        return certificatesIn(file).stream().map(Identity::pem).collect(Collectors.joining());
    }

    private static List<X509Certificate> certificatesIn(Path file) throws IOException, GeneralSecurityException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (Object object : objectsIn(file)) {
            if (object instanceof X509CertificateHolder certificate) {
                certificates.add(new JcaX509CertificateConverter().getCertificate(certificate));
            }
        }
        if (certificates.isEmpty()) {
            throw new GeneralSecurityException(file + " holds no certificate in PEM");
        }
        return List.copyOf(certificates);
    }

    private static List<Object> objectsIn(Path file) throws IOException, GeneralSecurityException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        }
        if (bytes.length > MAX_BYTES) {
            throw new GeneralSecurityException(file + " is larger than " + MAX_BYTES / 1024 + " KiB");
        }
        String text = new String(bytes, ISO_8859_1);
        // What comes before, such as a byte order mark, is no part of it.
        try (PEMParser pem = new PEMParser(new StringReader(text.substring(Math.max(0, text.indexOf("-----BEGIN")))))) {
            List<Object> objects = new ArrayList<>();
            for (Object object = pem.readObject(); object != null; object = pem.readObject()) {
                objects.add(object);
            }
            return objects;
        } catch (IOException | IllegalArgumentException | IllegalStateException damaged) {
            throw new GeneralSecurityException(file + " is not PEM");
        }
    }

    private void requirePair() throws GeneralSecurityException {
        byte[] sample = "sample".getBytes(UTF_8);
        Signature signature =
                Signature.getInstance(key.getAlgorithm().startsWith("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        signature.initSign(key);
        signature.update(sample);
        byte[] signed = signature.sign();
        signature.initVerify(certificate().getPublicKey());
        signature.update(sample);
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException("the key is not that of the first certificate");
        }
    }

    public X509Certificate certificate() {
        return chain.get(0);
    }

    public GeneralNames names() throws GeneralSecurityException {
        return GeneralNames.fromExtensions(
                new JcaX509CertificateHolder(certificate()).getExtensions(), Extension.subjectAlternativeName);
    }

    /** Whether it is for just these names, and valid from one time to the other. */
    public boolean serves(Set<String> names, Instant from, Instant until) {
        try {
            certificate().checkValidity(Date.from(from));
            certificate().checkValidity(Date.from(until));
            return Issuing.alternativeNames(names).equals(names());
        } catch (GeneralSecurityException unfit) {
            return false;
        }
    }

    /** For a server that shows this certificate. */
    public SSLContext serverContext() throws IOException, GeneralSecurityException {
        char[] none = {};
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("server", key, none, chain.toArray(X509Certificate[]::new));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, none);
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(keys.getKeyManagers(), new TrustManager[0], null);
        return context;
    }

    /** The key and then the certificate. It holds a secret. */
    public String toFileText() {
        return pem(new PemObject("PRIVATE KEY", key.getEncoded())) + certificatePem();
    }

    public String certificatePem() {
        return pem(certificate());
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
        return certificate().getSubjectX500Principal().getName();
    }
}
