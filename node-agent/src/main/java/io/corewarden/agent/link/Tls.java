package io.corewarden.agent.link;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;

/** A credential's {@code ssl.*} settings. Kafka's own factory reads them, so they mean what they mean to any client. */
final class Tls {

    private final DefaultSslEngineFactory factory = new DefaultSslEngineFactory();
    private final String nameCheck;

    Tls(Map<String, String> settings) {
        Map<String, Object> parsed = new ConfigDef().withClientSslSupport().parse(settings);
        factory.configure(parsed);
        nameCheck = String.valueOf(parsed.get(SslConfigs.SSL_ENDPOINT_IDENTIFICATION_ALGORITHM_CONFIG));
    }

    static boolean understands(String key) {
        return key.startsWith("ssl.") && !key.equals(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG);
    }

    Socket secure(Socket plain, InetSocketAddress broker, Fuse fuse) throws IOException {
        String host = broker.getHostString();
        SSLEngine model = factory.createClientSslEngine(host, broker.getPort(), nameCheck);
        SSLSocket socket =
                (SSLSocket) factory.sslContext().getSocketFactory().createSocket(plain, host, broker.getPort(), true);
        socket.setSSLParameters(model.getSSLParameters());
        try {
            return fuse.guard(() -> {
                socket.startHandshake();
                return socket;
            });
        } catch (SSLException e) {
            if (e.getCause() instanceof EOFException || e.getCause() instanceof SocketException) {
                throw e; // It hung up, which says nothing of its certificate.
            }
            throw new SslAuthenticationException("the TLS handshake failed", e);
        }
    }
}
