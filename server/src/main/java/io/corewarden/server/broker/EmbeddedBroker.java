package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BusSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/**
 * The Kafka broker of a site that has none. Start it before Quarkus, and close it after Quarkus has stopped: it adds no
 * shutdown hook, which would race the services' last commits.
 */
public final class EmbeddedBroker implements AutoCloseable {

    private final DirectoryLock lock;
    private final KafkaNode node;
    private final Security security;
    private final ServicesAccounts accounts;
    private final BusAddress address;
    private boolean closed;

    private EmbeddedBroker(
            DirectoryLock lock, KafkaNode node, Security security, ServicesAccounts accounts, BusAddress address) {
        this.lock = lock;
        this.node = node;
        this.security = security;
        this.accounts = accounts;
        this.address = address;
    }

    /**
     * Returns once the services can log in. It creates no topics.
     *
     * @throws BusException if it cannot start
     */
    public static EmbeddedBroker start(String cluster, BusSettings.Embedded settings) {
        return start(cluster, settings, () -> {});
    }

    /** At some failures to start Kafka does not throw, but halts the JVM. {@code beforeHalt} runs first. */
    public static EmbeddedBroker start(String cluster, BusSettings.Embedded settings, Runnable beforeHalt) {
        if (settings.directory().toString().contains(",")) {
            throw new BusException("Kafka would take " + settings.directory()
                    + " for a list of directories. Set data-dir to a path with no comma in it.");
        }
        try {
            DirectoryLock lock = DirectoryLock.take(SecretFiles.directory(settings.directory()));
            try {
                return start(cluster, settings, beforeHalt, lock);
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

    private static EmbeddedBroker start(
            String cluster, BusSettings.Embedded settings, Runnable beforeHalt, DirectoryLock lock) throws IOException {
        Path directory = settings.directory();
        Listener listener = Listener.of(settings);
        Security security = Security.around(listener, Certificates.of(settings, listener, Instant.now()));
        // Before any role can log in, so that an aggregator beside it finds the file.
        SigningSecretFile.of(settings, directory).makeIfMissing();
        KafkaNode node = KafkaNode.start(
                SecretFiles.directory(directory.resolve("log")),
                security.controller(),
                security.brokerProperties(),
                beforeHalt);
        ServicesAccounts accounts = new ServicesAccounts(security.forSelf(cluster));
        try {
            StoredLogins.open(security.controller().toString(), node.scramKeys(Account.MECHANISM.mechanismName())::get);
            accounts.admit(settings, security.forClients(cluster));
            return new EmbeddedBroker(lock, node, security, accounts, ServicesLogin.address(cluster, settings));
        } catch (IOException | RuntimeException e) {
            accounts.close();
            node.close();
            StoredLogins.shut(security.controller().toString());
            throw e;
        }
    }

    /** How the services reach it, with every right. */
    public BusAddress address() {
        return address;
    }

    /** How the services in this process reach it: on a listener of their own, where no crowd of agents delays them. */
    public BusAddress fromWithin() {
        return security.forSelf(address.cluster());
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
            accounts.close();
            try (lock) {
                node.close();
            } finally {
                StoredLogins.shut(security.controller().toString());
            }
        }
    }
}
