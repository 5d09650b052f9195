package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/** A user of the embedded broker. Names and passwords are of our making, so neither needs quoting. */
record Account(String user, String password) {

    static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_512;

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern LOGIN = Pattern.compile("username=\"([\\w.-]+)\" password=\"([0-9a-f]{64})\";");

    static Account named(String user) {
        return new Account(user, randomHex(32));
    }

    /** The one that {@link #at} put into an address. */
    static Optional<Account> in(BusAddress bus) {
        Matcher login = LOGIN.matcher(bus.properties().getOrDefault(SaslConfigs.SASL_JAAS_CONFIG, ""));
        return login.find() ? Optional.of(new Account(login.group(1), login.group(2))) : Optional.empty();
    }

    static String randomHex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    String principal() {
        return "User:" + user;
    }

    /** The same bus, reached as this user. */
    BusAddress at(BusAddress bus) {
        Map<String, String> properties = new HashMap<>(bus.properties());
        properties.put(SaslConfigs.SASL_MECHANISM, MECHANISM.mechanismName());
        properties.put(SaslConfigs.SASL_JAAS_CONFIG, login(ScramLoginModule.class) + ";");
        return new BusAddress(bus.cluster(), properties);
    }

    /** A JAAS entry, without its closing semicolon. */
    String login(Class<?> module) {
        return "%s required username=\"%s\" password=\"%s\"".formatted(module.getName(), user, password);
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return user;
    }
}
