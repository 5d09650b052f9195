package io.corewarden.server.broker;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;

/**
 * Lets readers and proposers log in with SASL PLAIN, against the same stored SCRAM keys. Kafka 4 refuses the SCRAM of
 * librdkafka before 2.6.1, which is what many systems' {@code kcat} and Python client are built on.
 */
public final class PlainLogins implements AuthenticateCallbackHandler {

    private String broker = "";

    @Override
    public void configure(Map<String, ?> configs, String mechanism, List<AppConfigurationEntry> entries) {
        broker = String.valueOf(configs.get(StoredLogins.BROKER));
    }

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
        String user = "";
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                user = name.getDefaultName();
            } else if (callback instanceof PlainAuthenticateCallback login) {
                login.authenticated(ClientRole.isReading(user) && matches(user, new String(login.password())));
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }

    private boolean matches(String user, String password) {
        ScramCredential stored = StoredLogins.find(broker, user).orElse(null);
        if (stored == null) {
            return false;
        }
        try {
            ScramFormatter scram =
                    new ScramFormatter(ScramMechanism.forMechanismName(Account.MECHANISM.mechanismName()));
            byte[] salted = scram.saltedPassword(password, stored.salt(), stored.iterations());
            return MessageDigest.isEqual(scram.storedKey(scram.clientKey(salted)), stored.storedKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java lacks " + Account.MECHANISM, e);
        }
    }

    @Override
    public void close() {}
}
