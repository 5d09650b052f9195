package io.corewarden.server.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.bus.SecretLines;
import io.corewarden.server.bus.BusException;
import io.corewarden.server.config.BusSettings;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/**
 * How the services log in to the embedded broker. Each new connection takes the password that is in the file by then,
 * so it can be changed under a running process. Kafka's clients make this class by its name.
 */
public final class ServicesLogin implements AuthenticateCallbackHandler {

    private static final String PASSWORDS = "passwords";
    private static final String CREDENTIAL = "credential";

    private Map<String, ?> options = Map.of();
    private volatile Account account = new Account("", "");

    /** Needs no running broker, and with {@code bus.password-file} nothing from the broker's directory. */
    public static BusAddress address(String cluster, BusSettings.Embedded settings) {
        Optional<Path> passwords = settings.files().passwords();
        if (passwords.isEmpty()) {
            Path file = settings.servicesCredential();
            BusAddress stored = new BusAddress(cluster, storedProperties(file));
            return following(stored, Account.in(stored).orElseThrow(() -> damaged(file)), CREDENTIAL, file);
        }
        BusAddress bus = Security.forClients(
                cluster,
                settings.advertise().orElse(settings.listen()),
                settings.files().authority().map(Certificates::trusted));
        try {
            return following(bus, firstIn(passwords.get()), PASSWORDS, passwords.get());
        } catch (IOException e) {
            throw new BusException("bus.password-file: " + e.getMessage(), e);
        }
    }

    private static Account firstIn(Path passwords) throws IOException {
        return Account.ofServices(SecretLines.read(passwords).get(0));
    }

    private static BusAddress following(BusAddress bus, Account account, String kind, Path file) {
        Map<String, String> properties = new HashMap<>(account.at(bus).properties());
        properties.put(SaslConfigs.SASL_CLIENT_CALLBACK_HANDLER_CLASS, ServicesLogin.class.getName());
        properties.put(
                SaslConfigs.SASL_JAAS_CONFIG,
                "%s %s=\"%s\";"
                        .formatted(
                                account.login(ScramLoginModule.class),
                                kind,
                                URLEncoder.encode(file.toString(), UTF_8)));
        return new BusAddress(bus.cluster(), properties);
    }

    private static Map<String, String> storedProperties(Path file) {
        if (Files.notExists(file)) {
            throw new BusException("no server has run with this configuration: " + file + " does not exist. Start it"
                    + " with: corewarden server, or name the server's configuration with --config.");
        }
        if (!Files.isReadable(file)) {
            throw new BusException(file + ": permission denied. Run this as the account that runs the server.");
        }
        try {
            return Credential.read(file).bus().properties();
        } catch (IOException e) {
            throw damaged(file);
        }
    }

    private static BusException damaged(Path file) {
        return new BusException(file + " is damaged. Restart the server, which writes it anew.");
    }

    @Override
    public void configure(Map<String, ?> configs, String mechanism, List<AppConfigurationEntry> entries) {
        options = entries.get(0).getOptions();
        account = new Account(String.valueOf(options.get("username")), String.valueOf(options.get("password")));
    }

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            if (callback instanceof NameCallback name) {
                account = latest();
                name.setName(account.user());
            } else if (callback instanceof PasswordCallback password) {
                password.setPassword(account.password().toCharArray());
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }

    private Account latest() {
        try {
            return options.containsKey(PASSWORDS)
                    ? firstIn(path(PASSWORDS))
                    : Account.in(Credential.read(path(CREDENTIAL)).bus()).orElse(account);
        } catch (IOException goneOrHalfWritten) {
            return account;
        }
    }

    private Path path(String kind) {
        return Path.of(URLDecoder.decode(String.valueOf(options.get(kind)), UTF_8));
    }

    @Override
    public void close() {}
}
