package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BusSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/**
 * The Kafka broker of a site that has none. Start it before Quarkus, and close it after Quarkus has stopped: it adds no
 * shutdown hook, which would race the services' last commits.
 */
public final class EmbeddedBroker implements AutoCloseable {

    private final DirectoryLock lock;
    private final KafkaNode node;
    private final Security security;
    private final BusAddress address;
    private boolean closed;

    private EmbeddedBroker(DirectoryLock lock, KafkaNode node, Security security, BusAddress address) {
        this.lock = lock;
        this.node = node;
        this.security = security;
        this.address = address;
    }

    /**
     * Returns once the services can log in. It creates no topics.
     *
     * @throws BusException if it cannot start
     */
    public static EmbeddedBroker start(String cluster, BusSettings.Embedded settings) {
        if (settings.directory().toString().contains(",")) {
            throw new BusException("Kafka would take " + settings.directory()
                    + " for a list of directories. Set data-dir to a path with no comma in it.");
        }
        try {
            DirectoryLock lock = DirectoryLock.take(SecretFiles.directory(settings.directory()));
            try {
                return start(cluster, settings, lock);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw new BusException(
                    "the embedded broker cannot keep its data in " + settings.directory() + " (" + Failures.reason(e)
                            + "). Set data-dir to a directory that this account can write.",
                    e);
        }
    }

    private static EmbeddedBroker start(String cluster, BusSettings.Embedded settings, DirectoryLock lock)
            throws IOException {
        Path directory = settings.directory();
        Listener listener = Listener.of(settings);
        Optional<Certificates> certificates = listener.tls()
                ? Optional.of(Certificates.ensure(directory.resolve("tls"), listener.names(), Instant.now()))
                : Optional.empty();
        Security security = Security.around(listener, certificates);
        KafkaNode node = KafkaNode.start(
                SecretFiles.directory(directory.resolve("log")), security.controller(), security.brokerProperties());
        try {
            PlainLogins.open(security.controller().toString(), node.scramKeys(Account.MECHANISM.mechanismName())::get);
            return new EmbeddedBroker(lock, node, security, admitServices(cluster, security, settings));
        } catch (IOException | RuntimeException e) {
            PlainLogins.shut(security.controller().toString());
            node.close();
            throw e;
        }
    }

    /** Done at every start, so that the file and the broker agree even if one of them was lost. */
    private static BusAddress admitServices(String cluster, Security security, BusSettings.Embedded settings)
            throws IOException {
        Path file = settings.servicesCredential();
        Account services = storedAccount(file).orElseGet(() -> Account.named(Security.SERVICES_USER));
        try (BusAdmin admin = BusAdmin.open(security.forSelf(cluster))) {
            Accounts.register(admin, services);
        }
        BusAddress address = services.at(security.forClients(cluster));
        Accounts.awaitLogin(address);
        SecretFiles.replace(file, new Credential(address, Security.SERVICES_USER, null).toFileText());
        return address;
    }

    private static Optional<Account> storedAccount(Path file) {
        try {
            return Account.in(Credential.read(file).bus())
                    .filter(account -> account.user().equals(Security.SERVICES_USER));
        } catch (IOException missingOrDamaged) {
            return Optional.empty();
        }
    }

    /** How the services reach it, with every right. */
    public BusAddress address() {
        return address;
    }

    public boolean usesTls() {
        return security.clients().tls();
    }

    Security security() {
        return security;
    }

    /** Returns when all is on disk. It may be called again, from any thread. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            PlainLogins.shut(security.controller().toString());
            try (lock) {
                node.close();
            }
        }
    }
}
