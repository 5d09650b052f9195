package io.corewarden.server.broker;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Reloaded;
import io.corewarden.bus.SecretLines;
import io.corewarden.server.bus.BusAdmin;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.bus.Failures;
import io.corewarden.server.config.BusSettings;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Keeps the broker's idea of the services' passwords in step with the file that they log in from. */
public final class ServicesAccounts implements AutoCloseable {

    private final BusAddress self;

    /** It has no thread until it has a task. */
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "passwords");
        thread.setDaemon(true);
        return thread;
    });

    private List<String> admitted = List.of();

    ServicesAccounts(BusAddress self) {
        this.self = self;
    }

    /** Done at every start, so that the file and the broker agree even if one of them was lost. */
    @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the timer stops.
    void admit(BusSettings.Embedded settings, BusAddress forClients) throws IOException {
        Path file = settings.servicesCredential();
        if (settings.files().passwords().isPresent()) {
            Reloaded<List<String>> passwords =
                    watch(settings.files().passwords().get());
            admitOnly(passwords.get());
            Accounts.awaitLogin(Account.ofServices(admitted.get(0)).at(forClients));
            Files.deleteIfExists(file);
            timer.scheduleWithFixedDelay(() -> follow(passwords.latest()), 1, 1, TimeUnit.SECONDS);
            return;
        }
        Optional<Account> stored = storedAccount(file);
        Account account = Account.ofServices(stored.map(Account::password).orElseGet(Account::newPassword));
        if (stored.isPresent()) {
            // The one before it may still be in use on another host.
            try (BusAdmin admin = BusAdmin.open(self)) {
                Accounts.register(admin, account);
            }
        } else {
            admitOnly(List.of(account.password()));
        }
        store(account.at(forClients), file);
    }

    /** Makes a new account, which the services use from their next connection on. Returns its name. */
    public static String rotate(BusAddress services, BusSettings.Embedded settings) {
        Account account = Account.ofServices(Account.newPassword());
        try (BusAdmin admin = BusAdmin.open(services)) {
            Accounts.register(admin, account);
        }
        try {
            store(account.at(services), settings.servicesCredential());
        } catch (IOException e) {
            Accounts.revoke(services, List.of(account.user()));
            throw new BusException(
                    settings.servicesCredential() + " cannot be replaced (" + Failures.reason(e)
                            + "). Run this on the broker's machine, as the server's account.",
                    e);
        }
        return account.user();
    }

    private static void store(BusAddress address, Path file) throws IOException {
        Accounts.awaitLogin(address);
        SecretFiles.replace(file, new Credential(address, Security.SERVICES_USER, null).toFileText());
    }

    private static Optional<Account> storedAccount(Path file) {
        try {
            return Account.in(Credential.read(file).bus()).filter(account -> Account.isServices(account.user()));
        } catch (IOException missingOrDamaged) {
            return Optional.empty();
        }
    }

    private static Reloaded<List<String>> watch(Path passwords) {
        try {
            return Reloaded.from(passwords, SecretLines::read);
        } catch (IOException e) {
            throw new BusException("bus.password-file: " + e.getMessage(), e);
        }
    }

    private void follow(List<String> passwords) {
        try {
            if (!passwords.equals(admitted)) {
                admitOnly(passwords);
            }
        } catch (RuntimeException e) {
            System.getLogger(ServicesAccounts.class.getName())
                    .log(Level.WARNING, "The change to bus.password-file is not yet in force: " + e.getMessage());
        }
    }

    private void admitOnly(List<String> passwords) {
        List<Account> accounts = passwords.stream().map(Account::ofServices).toList();
        List<String> users = accounts.stream().map(Account::user).toList();
        try (BusAdmin admin = BusAdmin.open(self)) {
            accounts.forEach(account -> Accounts.register(admin, account));
            Accounts.remove(
                    admin,
                    Accounts.users(admin).stream()
                            .filter(user -> Account.isServices(user) && !users.contains(user))
                            .toList());
        }
        admitted = passwords;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
