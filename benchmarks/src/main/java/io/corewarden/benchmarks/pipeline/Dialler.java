package io.corewarden.benchmarks.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.config.Endpoint;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.requests.SaslAuthenticateRequest;
import org.apache.kafka.common.requests.SaslAuthenticateResponse;
import org.apache.kafka.common.requests.SaslHandshakeRequest;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.apache.kafka.common.security.scram.internals.ScramMessages.ClientFinalMessage;
import org.apache.kafka.common.security.scram.internals.ScramMessages.ClientFirstMessage;
import org.apache.kafka.common.security.scram.internals.ScramMessages.ServerFirstMessage;
import org.jspecify.annotations.Nullable;

/** Opens {@link Line}s and logs them in. It salts the password once, where each real agent would on its own node. */
final class Dialler {

    private static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_512;
    private static final Pattern LOGIN = Pattern.compile("username=\"([^\"]+)\" password=\"([^\"]+)\"");

    private final Endpoint broker;
    private final SocketFactory sockets;
    private final String user;
    private final String password;
    private byte @Nullable [] salted;

    Dialler(BusAddress bus) throws IOException, GeneralSecurityException {
        Matcher login = LOGIN.matcher(bus.properties().getOrDefault("sasl.jaas.config", ""));
        if (!login.find()) {
            throw new IllegalArgumentException("The credential holds no login.");
        }
        String authority = bus.properties().get("ssl.truststore.certificates");
        this.broker = Endpoint.parse(bus.servers(), 0);
        this.sockets = authority == null ? SocketFactory.getDefault() : trusting(authority);
        this.user = login.group(1);
        this.password = login.group(2);
    }

    private static SocketFactory trusting(String pem) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        store.setCertificateEntry(
                "authority",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context.getSocketFactory();
    }

    Line dial() throws IOException, GeneralSecurityException {
        Socket socket = sockets.createSocket(broker.host(), broker.port());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(120_000);
        Line line = new Line(socket);
        line.ask(
                new SaslHandshakeRequest.Builder(new SaslHandshakeRequestData().setMechanism(MECHANISM.mechanismName()))
                        .build());
        ScramFormatter scram = new ScramFormatter(MECHANISM);
        ClientFirstMessage first =
                new ClientFirstMessage(ScramFormatter.saslName(user), scram.secureRandomString(), Map.of());
        ServerFirstMessage challenge = new ServerFirstMessage(exchange(line, first.toBytes()));
        ClientFinalMessage last = new ClientFinalMessage("n,,".getBytes(UTF_8), challenge.nonce());
        last.proof(scram.clientProof(salted(scram, challenge), first, challenge, last));
        exchange(line, last.toBytes());
        return line;
    }

    private byte[] salted(ScramFormatter scram, ServerFirstMessage challenge) throws GeneralSecurityException {
        if (salted == null) {
            salted = scram.saltedPassword(password, challenge.salt(), challenge.iterations());
        }
        return salted;
    }

    private static byte[] exchange(Line line, byte[] message) throws IOException {
        SaslAuthenticateRequest request =
                new SaslAuthenticateRequest.Builder(new SaslAuthenticateRequestData().setAuthBytes(message)).build();
        return ((SaslAuthenticateResponse) line.ask(request)).saslAuthBytes();
    }
}
