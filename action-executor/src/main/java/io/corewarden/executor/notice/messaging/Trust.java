package io.corewarden.executor.notice.messaging;

import io.corewarden.executor.notice.DeliveryException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Whose certificates a mail server may show. */
public final class Trust {

    /** A bundle of every public CA has a fifth of this. */
    private static final int MAX_BYTES = 1 << 20;

    private Trust() {}

    /** Trusts the certificates in a PEM file or, with none, the JDK's. */
    public static SSLSocketFactory in(@Nullable Path caFile) throws DeliveryException {
        if (caFile == null) {
            return (SSLSocketFactory) SSLSocketFactory.getDefault();
        }
        try (InputStream pem = Files.newInputStream(caFile)) {
            byte[] bytes = pem.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw DeliveryException.lasting(caFile + " is larger than 1 MiB. Set ca-file to a PEM file of CAs.");
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(bytes))) {
                store.setCertificateEntry("ca" + store.size(), certificate);
            }
            if (store.size() == 0) {
                throw new CertificateException("empty");
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw DeliveryException.lasting(
                    "no certificate can be read from " + caFile + ". Set ca-file to a readable PEM file.");
        }
    }
}
