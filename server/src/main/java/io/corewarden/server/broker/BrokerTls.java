package io.corewarden.server.broker;

import io.corewarden.bus.Reloaded;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.SiteCertificate;
import io.corewarden.server.tls.Identity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.jspecify.annotations.Nullable;

/**
 * Shows each new connection the certificate that is in the file by then. Kafka's own way to reload one would store the
 * file's path in its log, and refuse a new name. Kafka makes this class by its name.
 */
public final class BrokerTls implements SslEngineFactory {

    private static final String CERTIFICATE = "corewarden.certificate-file";
    private static final String KEY = "corewarden.key-file";

    @SuppressWarnings("NullAway.Init") // Kafka calls configure first.
    private Reloaded<SSLContext> context;

    static Map<String, String> brokerProperties(SiteCertificate files) {
        return Map.of(
                "listener.name.clients.ssl.engine.factory.class",
                BrokerTls.class.getName(),
                CERTIFICATE,
                files.certificateFile().toString(),
                KEY,
                files.keyFile().toString());
    }

    static SSLContext read(SiteCertificate files) throws IOException {
        try {
            return Identity.read(files.certificateFile(), files.keyFile()).serverContext();
        } catch (IOException | GeneralSecurityException e) {
            throw new IOException(
                    "the broker's certificate in " + files.certificateFile() + " cannot be used: " + Failures.reason(e)
                            + ". Give it and its key as PEM, with an RSA or EC key that has no passphrase.",
                    e);
        }
    }

    @Override
    public void configure(Map<String, ?> configs) {
        Path key = Path.of(String.valueOf(configs.get(KEY)));
        try {
            // While the two files do not match, the pair before them stays in use.
            context = Reloaded.from(
                    Path.of(String.valueOf(configs.get(CERTIFICATE))),
                    certificate -> read(new SiteCertificate(certificate, key)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public SSLEngine createServerSslEngine(String peerHost, int peerPort) {
        SSLEngine engine = context.get().createSSLEngine(peerHost, peerPort);
        engine.setUseClientMode(false);
        engine.setEnabledProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        return engine;
    }

    @Override
    public SSLEngine createClientSslEngine(String peerHost, int peerPort, String endpointIdentification) {
        throw new UnsupportedOperationException("the broker talks to itself on another listener");
    }

    @Override
    public boolean shouldBeRebuilt(Map<String, Object> nextConfigs) {
        return false;
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of();
    }

    @Override
    public @Nullable KeyStore keystore() {
        return null;
    }

    @Override
    public @Nullable KeyStore truststore() {
        return null;
    }

    @Override
    public void close() {}
}
