package io.corewarden.server.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.corewarden.bus.BusAddress;
import io.corewarden.server.broker.Accounts;
import io.corewarden.server.broker.SecretFiles;
import io.corewarden.server.broker.SharedBroker;
import io.corewarden.server.config.Host;
import io.corewarden.server.config.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.Extension.class)
class BusTest {

    @Test
    void aRoleThatStartsBeforeTheBrokerWaitsForItsCredential(SharedBroker shared, @TempDir Path directory)
            throws Exception {
        Path file = Files.writeString(directory.resolve("site.yaml"), "{cluster: early, data-dir: .}");
        Site site = Site.read(file, Host.current());
        FutureTask<BusAddress> waiting = new FutureTask<>(() -> Bus.await(site, Duration.ofMinutes(1)));
        Thread role = new Thread(waiting);
        role.start();
        await().atMost(Duration.ofMinutes(1)).until(() -> role.getState() == Thread.State.TIMED_WAITING);

        SecretFiles.replace(
                Files.createDirectory(directory.resolve("bus")).resolve("services.credential"),
                Files.readString(shared.settings().servicesCredential()));

        assertThat(Accounts.userOf(waiting.get())).isEqualTo(Accounts.userOf(shared.address("early")));
    }
}
