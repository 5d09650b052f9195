package io.corewarden.server.broker;

import java.util.Map;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder;

/**
 * Tells Kafka who is asking, which it wants to know anew for each request. Kafka itself would serve a removed user for
 * as long as the connection lasts; the exception here makes it hang up. It makes this class by its name.
 */
public final class Principals extends DefaultKafkaPrincipalBuilder implements Configurable {

    private static final KafkaPrincipal SERVICES = new KafkaPrincipal(KafkaPrincipal.USER_TYPE, Security.SERVICES_USER);

    private String broker = "";

    public Principals() {
        super(null, null);
    }

    @Override
    public void configure(Map<String, ?> configs) {
        broker = String.valueOf(configs.get(StoredLogins.BROKER));
    }

    @Override
    public KafkaPrincipal build(AuthenticationContext context) {
        KafkaPrincipal user = super.build(context);
        if (StoredLogins.isRevoked(broker, user.getName())) {
            throw new SaslAuthenticationException("the credential " + user.getName() + " has been revoked");
        }
        // A user has one password, so the services are several users while theirs is being changed.
        return Account.isServices(user.getName()) ? SERVICES : user;
    }
}
