package io.corewarden.agent.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.Set;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.apache.kafka.common.security.scram.internals.ScramSaslClient;
import org.jspecify.annotations.Nullable;

/** A user name and a password, given by SCRAM or PLAIN. */
final class Login {

    private static final String PLAIN = "PLAIN";
    private static final String SCRAM_MODULE = "org.apache.kafka.common.security.scram.ScramLoginModule";
    private static final Map<String, String> MODULES = Map.of(
            PLAIN,
            "org.apache.kafka.common.security.plain.PlainLoginModule",
            "SCRAM-SHA-256",
            SCRAM_MODULE,
            "SCRAM-SHA-512",
            SCRAM_MODULE);

    private final String mechanism;
    private final String user;
    private final String password;

    private Login(String mechanism, String user, String password) {
        this.mechanism = mechanism;
        this.user = user;
        this.password = password;
    }

    /** Null for any other kind of login. */
    static @Nullable Login ifUnderstood(@Nullable String mechanism, @Nullable String jaas) {
        if (mechanism == null || jaas == null || !MODULES.containsKey(mechanism)) {
            return null;
        }
        AppConfigurationEntry entry = JaasContext.loadClientContext(
                        Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(jaas)))
                .configurationEntries()
                .get(0);
        Map<String, ?> options = entry.getOptions();
        return entry.getLoginModuleName().equals(MODULES.get(mechanism))
                        && options.keySet().equals(Set.of("username", "password"))
                ? new Login(mechanism, String.valueOf(options.get("username")), String.valueOf(options.get("password")))
                : null;
    }

    void on(Connection broker) throws IOException {
        SaslHandshakeResponseData offer = broker.ask(
                Call.SASL_HANDSHAKE,
                new SaslHandshakeRequestData().setMechanism(mechanism),
                new SaslHandshakeResponseData());
        Connection.require(offer.errorCode(), "it takes " + offer.mechanisms() + ", not " + mechanism);
        if (mechanism.equals(PLAIN)) {
            say(broker, ("\0" + user + "\0" + password).getBytes(UTF_8));
            return;
        }
        try {
            SaslClient scram = new ScramSaslClient(ScramMechanism.forMechanismName(mechanism), this::answer);
            // It is complete only once the broker has shown that it knows the password too.
            byte[] token = scram.evaluateChallenge(new byte[0]);
            while (!scram.isComplete()) {
                token = scram.evaluateChallenge(say(broker, token));
            }
        } catch (SaslException | NoSuchAlgorithmException e) {
            throw new SaslAuthenticationException("the SCRAM exchange failed", e);
        }
    }

    private static byte[] say(Connection broker, byte[] token) throws IOException {
        SaslAuthenticateResponseData answer = broker.ask(
                Call.SASL_AUTHENTICATE,
                new SaslAuthenticateRequestData().setAuthBytes(token),
                new SaslAuthenticateResponseData());
        Connection.require(answer.errorCode(), answer.errorMessage());
        return answer.authBytes();
    }

    private void answer(Callback[] questions) {
        for (Callback question : questions) {
            if (question instanceof NameCallback name) {
                name.setName(user);
            } else if (question instanceof PasswordCallback secret) {
                secret.setPassword(password.toCharArray());
            }
        }
    }
}
