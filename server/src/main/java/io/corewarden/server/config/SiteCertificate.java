package io.corewarden.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.api.Settings;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.util.Optional;
import javax.net.ssl.X509KeyManager;

/** A certificate with its chain, and its key, as PEM files. They may be one file. */
public record SiteCertificate(Path certificateFile, Path keyFile) {

    static final String CERTIFICATE = "certificate-file";
    static final String KEY = "key-file";

    private static final int MAX_BYTES = 1 << 20;

    /** Empty too when the files cannot be used, which {@code files} then tells. */
    static Optional<SiteCertificate> read(Settings console, NamedFiles files) {
        Optional<SiteCertificate> pair = named(console, files);
        pair.flatMap(SiteCertificate::trouble).ifPresent(why -> files.cannotUse(console, CERTIFICATE, why));
        return pair;
    }

    /** Opens neither file. */
    static Optional<SiteCertificate> named(Settings section, NamedFiles files) {
        Optional<Path> certificate = files.path(section, CERTIFICATE);
        Optional<Path> key = files.path(section, KEY);
        if (certificate.isPresent() != key.isPresent()) {
            throw section.invalid(
                    key.isPresent() ? KEY : CERTIFICATE, "TLS needs both. Give certificate-file and key-file.");
        }
        return certificate.flatMap(one -> key.map(other -> new SiteCertificate(one, other)));
    }

    /** Reads them as the web server will, which would itself notice a key of another pair only at each handshake. */
    public Optional<String> trouble() {
        try {
            PemKeyCertOptions pem = new PemKeyCertOptions()
                    .setCertValue(contentOf(certificateFile))
                    .setKeyValue(contentOf(keyFile));
            String alias = pem.loadKeyStore(null).aliases().nextElement();
            X509KeyManager keys =
                    (X509KeyManager) pem.getKeyManagerFactory(null).getKeyManagers()[0];
            return arePair(keys.getPrivateKey(alias), keys.getCertificateChain(alias)[0])
                    ? Optional.empty()
                    : Optional.of("the key is not this certificate's. Put the server's own certificate first in the"
                            + " file, and give its key as key-file.");
        } catch (IOException e) {
            return Optional.of(
                    "it or key-file cannot be read. Check the paths, and let the server's account read both.");
        } catch (Exception e) {
            return Optional.of("it and key-file are not a certificate and its key. Give both as PEM, with an RSA or EC"
                    + " key that has no passphrase.");
        }
    }

    private static Buffer contentOf(Path file) throws IOException {
        if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
            throw new IOException(file + " is not a small file");
        }
        return Buffer.buffer(Files.readAllBytes(file));
    }

    private static boolean arePair(PrivateKey key, Certificate certificate) throws GeneralSecurityException {
        byte[] sample = "sample".getBytes(UTF_8);
        Signature signature =
                Signature.getInstance(key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        signature.initSign(key);
        signature.update(sample);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        signature.update(sample);
        return signature.verify(signed);
    }
}
