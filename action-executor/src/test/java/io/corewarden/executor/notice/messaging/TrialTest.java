package io.corewarden.executor.notice.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.check.Check.Status;
import io.corewarden.executor.notice.Address;
import io.corewarden.executor.notice.AddressBook;
import io.corewarden.executor.notice.MailServer;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.NoticeSettings.Format;
import io.corewarden.executor.notice.NoticeSettings.Login;
import io.corewarden.executor.notice.NoticeSettings.Mail;
import io.corewarden.executor.notice.NoticeSettings.Security;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.NoticeSettings.Webhook;
import io.corewarden.executor.notice.SecretFile;
import io.corewarden.executor.notice.Templates;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;

class TrialTest {

    @TempDir
    Path directory;

    private final List<String> posts = new CopyOnWriteArrayList<>();
    private final MailServer mail = new MailServer(options -> options.requireAuth()
            .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, password, context) -> {
                if (!password.equals("hunter2")) {
                    throw new LoginFailedException();
                }
            })));
    private HttpServer web;

    @BeforeEach
    void listen() throws IOException {
        web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.createContext("/", exchange -> {
            posts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        web.start();
    }

    @AfterEach
    void stop() {
        mail.close();
        web.stop(0);
    }

    @Test
    void aProbeSendsNothing() throws IOException {
        assertThat(trial("hunter2").probe()).extracting(Check::status).containsExactly(Status.OK, Status.OK);
        assertThat(mail.received).isEmpty();
        assertThat(posts).isEmpty();
    }

    @Test
    void aProbeFindsAWrongPasswordAndADeadWebhookAndRepeatsNoSecret() throws IOException {
        Trial trial = trial("hunter3");
        web.stop(0);

        List<Check> checks = trial.probe();

        assertThat(checks).extracting(Check::status).containsExactly(Status.PROBLEM, Status.PROBLEM);
        assertThat(checks.get(0).detail()).endsWith("refused the login.");
        assertThat(checks.get(0).cure()).contains("password-file");
        assertThat(checks.get(1).cure()).contains("url-file");
        assertThat(checks.toString()).doesNotContain("hunter", "s3cret");
    }

    @Test
    void aTestNoticeGoesToTheAdminAndTheWebhookAlone() throws Exception {
        assertThat(trial("hunter2").send()).extracting(Check::status).containsExactly(Status.OK, Status.OK);

        assertThat(mail.received).extracting(MailServer.Received::to).containsExactly("admin@example.org");
        assertThat(mail.received.get(0).body()).contains("This is a test");
        assertThat(posts).singleElement().asString().contains("This is a test");
    }

    private Trial trial(String password) throws IOException {
        Login login = new Login("warden", secret("password", password));
        AddressBook addresses = new AddressBook(
                "example.org",
                Map.of("bob", new Address("bob@example.org")),
                List.of(new Address("admin@example.org")));
        String url = "http://127.0.0.1:" + web.getAddress().getPort() + "/s3cret";
        NoticeSettings settings = new NoticeSettings(
                true,
                new Mail(
                        new Smtp("localhost", mail.port(), Security.NONE, login, null),
                        new Address("hpc@example.org"),
                        addresses,
                        12),
                List.of(new Webhook("ops", secret("url", url), Format.JSON, false)),
                Templates.BUILT_IN,
                Duration.ZERO,
                Duration.ZERO,
                Samples.AMPLE);
        return new Trial("lab", settings, new FakeClock());
    }

    private SecretFile secret(String name, String text) throws IOException {
        return new SecretFile(Files.writeString(directory.resolve(name), text));
    }
}
