package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.sample.SigningSecrets;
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

/** A user of the embedded broker. Neither its name nor its password has a character that needs quoting. */
record Account(String user, String password) {

    static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_512;

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern LOGIN = Pattern.compile("username=\"([\\w.-]+)\" password=\"([\\w+/=.-]+)\"");

    static Account named(String user) {
        return new Account(user, newPassword());
    }

    static String newPassword() {
        return randomHex(32);
    }

    /** Its name follows from the password, so a file of passwords says all that a role or the broker must know. */
    static Account ofServices(String password) {
        return new Account(Security.SERVICES_USER + "-" + SigningSecrets.idOf(password), password);
    }

    static boolean isServices(String user) {
        return user.equals(Security.SERVICES_USER) || user.startsWith(Security.SERVICES_USER + "-");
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
        properties.remove(SaslConfigs.SASL_CLIENT_CALLBACK_HANDLER_CLASS);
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
