package io.corewarden.executor.notice.messaging;

import static io.corewarden.executor.notice.messaging.Samples.AMPLE;
import static io.corewarden.executor.notice.messaging.Samples.MAILS;
import static io.corewarden.executor.notice.messaging.Samples.WARNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.corewarden.executor.notice.DeliveryException;
import io.corewarden.executor.notice.MailServer;
import io.corewarden.executor.notice.Notes;
import io.corewarden.executor.notice.NoticeSettings.Login;
import io.corewarden.executor.notice.NoticeSettings.Security;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.SecretFile;
import jakarta.mail.internet.MimeMessage;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;

@Timeout(120)
class SmtpChannelTest {

    @TempDir
    static Path directory;

    private static SSLContext tls;
    private static Path caFile;

    private MailServer server;

    /** It names localhost, and not 127.0.0.1. */
    @BeforeAll
    static void makeCertificate() throws Exception {
        Path file = directory.resolve("server.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "mail",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=mail",
                        "-ext",
                        "san=dns:localhost",
                        "-storepass",
                        "changeit",
                        "-keystore",
                        file.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "changeit".toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, "changeit".toCharArray());
        tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        caFile = Files.writeString(
                directory.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(store.getCertificate("mail").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"STARTTLS", "TLS"})
    void aMailArrivesOverTlsAfterALogin(Security security) throws Exception {
        startSecure(security);

        new SmtpChannel(new Smtp("localhost", server.port(), security, login("hunter2"), caFile), MAILS, AMPLE)
                .send("alice@example.org", WARNING);

        assertThat(server.received).extracting(MailServer.Received::to).containsExactly("alice@example.org");
        assertThat(server.received.get(0).body()).contains("is using 3.9", "Limit    1.6 CPUs", "terminated in 9m");
    }

    @ParameterizedTest
    @EnumSource(names = {"STARTTLS", "TLS"})
    void aCertificateForAnotherNameOrFromAStrangerIsRefused(Security security) throws Exception {
        startSecure(security);

        assertThat(failure(new Smtp("127.0.0.1", server.port(), security, login("hunter2"), caFile)))
                .hasMessageContaining("TLS with the mail server");
        assertThat(failure(new Smtp("localhost", server.port(), security, login("hunter2"), null)))
                .hasMessageContaining("TLS with the mail server");
        assertThat(server.received).isEmpty();
    }

    @Test
    void aWrongPasswordIsReportedAndNotRepeated() throws Exception {
        startSecure(Security.STARTTLS);

        DeliveryException failure =
                failure(new Smtp("localhost", server.port(), Security.STARTTLS, login("hunter3"), caFile));

        assertThat(failure.why()).contains("refused the login").doesNotContain("hunter");
        assertThat(failure.mayPass()).isFalse();
    }

    @Test
    void aServerWithoutStartTlsGetsNothing() {
        server = new MailServer(options -> options);

        assertThat(failure(new Smtp("localhost", server.port(), Security.STARTTLS, null, null)))
                .hasMessageContaining("STARTTLS is required");
        assertThat(server.received).isEmpty();
    }

    @Test
    void anUnknownUserIsALastingFailureInTheServersWords() {
        server = new MailServer(options -> options);

        DeliveryException failure =
                catchThrowableOfType(DeliveryException.class, () -> plain().send("nobody@example.org", WARNING));

        assertThat(failure.why()).contains("550 No such user here");
        assertThat(failure.mayPass()).isFalse();
    }

    @Test
    void usersTextAddsNoHeaderAndKeepsItsLetters() throws Exception {
        server = new MailServer(options -> options);

        plain().send(
                        "alice@example.org",
                        Samples.batch(Notes.saying(
                                "7\r\nBcc: bob@example.org =?utf-8?q?=0A?=",
                                "alice",
                                "'r\u00e9sum\u00e9\r\n.\r\n' runs.")));

        assertThat(server.received).hasSize(1);
        MimeMessage mail = server.received.get(0).message();
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(mail.getHeader("Auto-Submitted")).containsExactly("auto-generated");
        assertThat(mail.getSubject()).contains("job 7??Bcc: bob").doesNotContain("\n");
        assertThat(server.received.get(0).body()).contains("'r\u00e9sum\u00e9??.??' runs.", "What to change");
    }

    @Test
    void aSilentServerIsLeftAtTheDeadline() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Smtp smtp = new Smtp("localhost", silent.getLocalPort(), Security.NONE, null, null);

            DeliveryException failure = catchThrowableOfType(
                    DeliveryException.class,
                    () -> new SmtpChannel(smtp, MAILS, Samples.SHORT).send("alice@example.org", WARNING));

            assertThat(failure.why()).contains("did not finish in 300ms");
            assertThat(failure.mayPass()).isTrue();
        }
    }

    private void startSecure(Security security) {
        server = new MailServer(options -> {
            options.requireAuth()
                    .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, password, context) -> {
                        if (!user.equals("warden") || !password.equals("hunter2")) {
                            throw new LoginFailedException();
                        }
                    }));
            return security == Security.TLS
                    ? options.serverSocketFactory(tls)
                    : options.requireTLS().startTlsSocketFactory(tls);
        });
    }

    private SmtpChannel plain() {
        return new SmtpChannel(new Smtp("localhost", server.port(), Security.NONE, null, null), MAILS, AMPLE);
    }

    private static Login login(String password) throws Exception {
        return new Login("warden", new SecretFile(Files.writeString(directory.resolve("password"), password + "\n")));
    }

    private static DeliveryException failure(Smtp smtp) {
        return catchThrowableOfType(
                DeliveryException.class, () -> new SmtpChannel(smtp, MAILS, AMPLE).send("alice@example.org", WARNING));
    }
}
