package io.corewarden.server.broker;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.jspecify.annotations.Nullable;

/**
 * Lets readers and proposers log in with SASL PLAIN, against the same stored SCRAM keys. Kafka 4 refuses the SCRAM of
 * librdkafka before 2.6.1, which is what many systems' {@code kcat} and Python client are built on.
 */
public final class PlainLogins implements AuthenticateCallbackHandler {

    /** The JAAS option that names the broker. Kafka makes this class itself, and can hand it only text. */
    static final String BROKER = "broker";

    private static final Map<String, Function<String, @Nullable ScramCredential>> KEYS = new ConcurrentHashMap<>();

    private String broker = "";

    static void open(String broker, Function<String, @Nullable ScramCredential> keys) {
        KEYS.put(broker, keys);
    }

    static void shut(String broker) {
        KEYS.remove(broker);
    }

    @Override
    public void configure(Map<String, ?> configs, String mechanism, List<AppConfigurationEntry> entries) {
        broker = String.valueOf(entries.get(0).getOptions().get(BROKER));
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
        ScramCredential stored = KEYS.getOrDefault(broker, nobody -> null).apply(user);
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
