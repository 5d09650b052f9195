package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Deadline;
import io.corewarden.server.bus.Failures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.UserScramCredentialDeletion;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.jspecify.annotations.Nullable;

/** Adds and removes the users of a running embedded broker. */
public final class Accounts {

    /** The least that Kafka allows. More would only slow logins: a random 256-bit password cannot be guessed. */
    private static final int ITERATIONS = 4096;

    private Accounts() {}

    /**
     * Makes a new user, which can log in by the time this returns. Earlier ones stay valid.
     *
     * @param node a host name, for an agent that serves one node
     */
    public static Credential enroll(BusAddress services, ClientRole role, @Nullable String node) {
        if (node != null && !isNodeName(node)) {
            throw new IllegalArgumentException("not a host name");
        }
        Account account = Account.named(role.label() + (node == null ? "" : "-" + node) + "-" + Account.randomHex(6));
        try (BusAdmin admin = BusAdmin.open(services)) {
            // Rights come first, so that a user who can log in has them.
            admin.ask(kafka -> kafka.createAcls(role.rights(services.cluster(), account.user()))
                    .all());
            register(admin, account);
        }
        BusAddress bus = account.at(services);
        awaitLogin(bus);
        Map<String, String> properties = new HashMap<>(bus.properties());
        if (role.reads()) {
            properties.put(ConsumerConfig.GROUP_ID_CONFIG, account.user());
            properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        }
        return new Credential(new BusAddress(bus.cluster(), properties), role.label(), node);
    }

    /** Takes away a credential's rights and its login. */
    public static void revoke(BusAddress services, Credential credential) {
        Account account = Account.in(credential.bus()).orElseThrow();
        AclBindingFilter rights = new AclBindingFilter(
                ResourcePatternFilter.ANY,
                new AccessControlEntryFilter(account.principal(), null, AclOperation.ANY, AclPermissionType.ANY));
        try (BusAdmin admin = BusAdmin.open(services)) {
            admin.ask(kafka -> kafka.deleteAcls(List.of(rights)).all());
            admin.ask(kafka -> kafka.alterUserScramCredentials(
                            List.of(new UserScramCredentialDeletion(account.user(), Account.MECHANISM)))
                    .all());
        }
    }

    /** The user that {@link #enroll} made for a credential. */
    public static String userOf(Credential credential) {
        return Account.in(credential.bus()).orElseThrow().user();
    }

    public static boolean isNodeName(String name) {
        return name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,252}");
    }

    static void register(BusAdmin admin, Account account) {
        UserScramCredentialUpsertion user = new UserScramCredentialUpsertion(
                account.user(), new ScramCredentialInfo(Account.MECHANISM, ITERATIONS), account.password());
        admin.ask(kafka -> kafka.alterUserScramCredentials(List.of(user)).all());
    }

    /** The broker learns of a password a moment after the controller has stored it. */
    static void awaitLogin(BusAddress bus) {
        Deadline deadline = Deadline.after(BusAdmin.ANSWER_TIME);
        while (true) {
            try {
                Bus.logIn(bus, BusAdmin.ANSWER_TIME);
                return;
            } catch (BusException e) {
                if (!Failures.isCausedBy(e, SaslAuthenticationException.class) || !deadline.pauseForRetry()) {
                    throw e;
                }
            }
        }
    }
}
