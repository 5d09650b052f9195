package io.corewarden.server.broker;

import static io.corewarden.server.bus.Clients.with;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.bus.Credential;
import io.corewarden.server.bus.Bus;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedBroker.Extension.class)
class PlainLoginsTest {

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static void logIn(BusAddress bus, Account account) {
        BusAddress plain = with(bus, "sasl.mechanism", "PLAIN");
        Bus.logIn(with(plain, "sasl.jaas.config", account.login(PlainLoginModule.class) + ";"), PATIENCE);
    }

    private static void assertRefused(BusAddress bus, Account account) {
        assertThatThrownBy(() -> logIn(bus, account)).hasMessageContaining("refused the user name or password");
    }

    @Test
    void aReaderGetsInWithItsOwnPasswordUntilItIsRevoked(SharedBroker shared) {
        BusAddress services = shared.address("plain");
        Credential reader = Accounts.enroll(services, ClientRole.READER, null);
        Account account = Account.in(reader.bus()).orElseThrow();

        logIn(services, account);
        assertRefused(services, Account.named(account.user()));
        assertRefused(services, new Account("reader-nobody", account.password()));

        Accounts.revoke(services, List.of(account.user()));
        await().atMost(PATIENCE).untilAsserted(() -> assertRefused(services, account));
    }

    @Test
    void theServicesTheBrokerAndAgentsDoNot(SharedBroker shared) {
        BusAddress services = shared.address("plain");

        assertRefused(services, Account.in(services).orElseThrow());
        assertRefused(services, shared.broker().security().self());
        assertRefused(
                services,
                Account.in(Accounts.enroll(services, ClientRole.AGENT, "reader-1")
                                .bus())
                        .orElseThrow());
    }
}
