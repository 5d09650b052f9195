package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.server.bus.Bus;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Deadline;
import io.corewarden.server.bus.Failures;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialDeletion;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.jspecify.annotations.Nullable;

/** Adds and removes the users of a running embedded broker. */
public final class Accounts {

    /** The least that Kafka allows. More would only slow logins: a random 256-bit password cannot be guessed. */
    private static final int ITERATIONS = 4096;

    /** A hundred times what a busy node sends. Without it, one node could push the others' samples out of the topic. */
    private static final double NODE_BYTES_A_SECOND = 256 * 1024;

    /** The controller takes no more than 10,000 changes at once, and a reader has seven rights. */
    private static final int USERS_AT_ONCE = 500;

    private Accounts() {}

    /**
     * Makes a new user, which can log in by the time this returns. Earlier ones stay valid. An agent also needs the key
     * that {@link Enrolment} adds.
     *
     * @param node a host name, for an agent that serves one node
     */
    public static Credential enroll(BusAddress services, ClientRole role, @Nullable String node) {
        if (node != null && !isNodeName(node)) {
            throw new IllegalArgumentException("not a host name");
        }
        Account account = Account.named(Login.newName(role, node, Instant.now()));
        try (BusAdmin admin = BusAdmin.open(services)) {
            // Rights come first, so that a user who can log in has them.
            admin.ask(kafka -> kafka.createAcls(role.rights(services.cluster(), account.user()))
                    .all());
            if (node != null) {
                limitRates(admin, List.of(account.user()), NODE_BYTES_A_SECOND);
            }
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

    /** By role, node and age. */
    public static List<Login> list(BusAddress services) {
        try (BusAdmin admin = BusAdmin.open(services)) {
            return users(admin).stream().sorted().map(Login::of).toList();
        }
    }

    /** By the time this returns they cannot log in, and the broker hangs up at the next request that they make. */
    public static void revoke(BusAddress services, List<String> users) {
        try (BusAdmin admin = BusAdmin.open(services)) {
            for (int from = 0; from < users.size(); from += USERS_AT_ONCE) {
                List<String> some = users.subList(from, Math.min(users.size(), from + USERS_AT_ONCE));
                // The login goes last: while it is listed, a revocation that was cut short can be made again.
                admin.ask(kafka -> kafka.deleteAcls(
                                some.stream().map(Accounts::rightsOf).toList())
                        .all());
                limitRates(admin, some, null);
                remove(admin, some);
            }
            awaitRemoval(admin, users);
        }
    }

    /** The user that {@link #enroll} made for a credential. */
    public static String userOf(Credential credential) {
        return userOf(credential.bus());
    }

    public static String userOf(BusAddress bus) {
        return Account.in(bus).orElseThrow().user();
    }

    public static boolean isNodeName(String name) {
        return name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,252}");
    }

    static void register(BusAdmin admin, Account account) {
        UserScramCredentialUpsertion user = new UserScramCredentialUpsertion(
                account.user(), new ScramCredentialInfo(Account.MECHANISM, ITERATIONS), account.password());
        admin.ask(kafka -> kafka.alterUserScramCredentials(List.of(user)).all());
    }

    static List<String> users(BusAdmin admin) {
        return admin.ask(kafka -> kafka.describeUserScramCredentials().users());
    }

    static void remove(BusAdmin admin, List<String> users) {
        List<UserScramCredentialAlteration> deletions = users.stream()
                .<UserScramCredentialAlteration>map(user -> new UserScramCredentialDeletion(user, Account.MECHANISM))
                .toList();
        if (!deletions.isEmpty()) {
            admin.ask(kafka -> kafka.alterUserScramCredentials(deletions).all());
        }
    }

    private static AclBindingFilter rightsOf(String user) {
        return new AclBindingFilter(
                ResourcePatternFilter.ANY,
                new AccessControlEntryFilter("User:" + user, null, AclOperation.ANY, AclPermissionType.ANY));
    }

    private static void limitRates(BusAdmin admin, List<String> users, @Nullable Double bytesASecond) {
        List<ClientQuotaAlteration> quotas = users.stream()
                .map(user -> new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.USER, user)),
                        List.of(new ClientQuotaAlteration.Op("producer_byte_rate", bytesASecond))))
                .toList();
        admin.ask(kafka -> kafka.alterClientQuotas(quotas).all());
    }

    private static void awaitRemoval(BusAdmin admin, List<String> users) {
        Deadline deadline = Deadline.after(BusAdmin.ANSWER_TIME);
        Set<String> removed = Set.copyOf(users);
        while (users(admin).stream().anyMatch(removed::contains)) {
            if (!deadline.pauseForRetry()) {
                throw new BusException("the broker still lists a revoked credential. Read its log, and try again.");
            }
        }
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
