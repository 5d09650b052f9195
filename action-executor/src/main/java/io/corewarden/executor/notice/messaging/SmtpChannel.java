package io.corewarden.executor.notice.messaging;

import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.notice.Batch;
import io.corewarden.executor.notice.Channel;
import io.corewarden.executor.notice.DeliveryException;
import io.corewarden.executor.notice.NoticeSettings.Login;
import io.corewarden.executor.notice.NoticeSettings.Security;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Authenticator;
import jakarta.mail.MessagingException;
import jakarta.mail.PasswordAuthentication;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** One connection for each mail. The socket is ours, since the library can time a read but not a whole exchange. */
record SmtpChannel(Smtp server, Mails mails, Duration deadline) implements Channel {

    private static final Logger LOG = System.getLogger(SmtpChannel.class.getName());

    private interface Business {
        void doWith(SMTPTransport transport) throws MessagingException, IOException;
    }

    @Override
    public void send(String recipient, Batch batch) throws DeliveryException {
        call(transport -> {
            MimeMessage message = mails.compose(recipient, batch);
            transport.sendMessage(message, message.getAllRecipients());
        });
    }

    /** Connects, logs in and leaves. */
    void probe() throws DeliveryException {
        call(transport -> {});
    }

    private void call(Business business) throws DeliveryException {
        Session session = session();
        Socket socket = new Socket();
        CompletableFuture<Boolean> overdue =
                new CompletableFuture<Boolean>().completeOnTimeout(true, deadline.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> hangUp = overdue.thenRun(() -> close(socket));
        try {
            SMTPTransport transport = new SMTPTransport(session, null);
            transport.connect(connect(socket));
            business.doWith(transport);
            quit(transport);
        } catch (MessagingException | IOException e) {
            throw overdue.isDone()
                    ? DeliveryException.passing(name() + " did not finish in " + Durations.format(deadline)
                            + ". Check the server, and that notices.mail.smtp.security suits its port.")
                    : explain(e);
        } finally {
            overdue.complete(false);
            hangUp.join();
        }
    }

    private Socket connect(Socket socket) throws IOException, DeliveryException {
        // The library checks the certificate against this name, which must not come from a reverse look-up.
        InetAddress address = InetAddress.getByAddress(
                server.host(), InetAddress.getByName(server.host()).getAddress());
        socket.connect(new InetSocketAddress(address, server.port()));
        if (server.security() != Security.TLS) {
            return socket;
        }
        SSLSocket secure =
                (SSLSocket) Trust.in(server.caFile()).createSocket(socket, server.host(), server.port(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }

    private Session session() throws DeliveryException {
        Properties properties = new Properties();
        properties.setProperty("mail.smtp.host", server.host());
        properties.setProperty("mail.smtp.localhost", mails.from().domain());
        properties.setProperty("mail.smtp.quitwait", "false");
        if (server.security() == Security.STARTTLS) {
            properties.setProperty("mail.smtp.starttls.enable", "true");
            properties.setProperty("mail.smtp.starttls.required", "true");
            properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
            // The library takes an object here.
            properties.putIfAbsent("mail.smtp.ssl.socketFactory", Trust.in(server.caFile()));
        }
        Login login = server.login();
        if (login == null) {
            return Session.getInstance(properties);
        }
        PasswordAuthentication credentials =
                new PasswordAuthentication(login.user(), login.password().read("password-file"));
        properties.setProperty("mail.smtp.auth", "true");
        return Session.getInstance(properties, new Authenticator() {
            @Override
            protected PasswordAuthentication getPasswordAuthentication() {
                return credentials;
            }
        });
    }

    private DeliveryException explain(Exception failure) {
        if (failure instanceof AuthenticationFailedException) {
            // The server's words are left out, since they may repeat what it was sent.
            return DeliveryException.lasting(
                    name() + " refused the login. Check notices.mail.smtp.user and the password-file.");
        }
        Throwable root = causes(failure).reduce(failure, (outer, inner) -> inner);
        String words = Text.printable(String.valueOf(root.getMessage()).strip(), 200);
        if (causes(failure).anyMatch(SSLException.class::isInstance)) {
            return DeliveryException.passing("TLS with " + name() + " failed (" + words
                    + "). Give the host as its certificate names it, and check ca-file and security.");
        }
        if (causes(failure).anyMatch(cause -> replyCode(cause) >= 500)) {
            return DeliveryException.lasting(
                    name() + " refused it (" + words + "). Check the address, the sender and the login.");
        }
        return DeliveryException.passing(
                name() + " did not take it (" + words + "). Check the server and notices.mail.smtp.");
    }

    private static int replyCode(@Nullable Throwable failure) {
        if (failure instanceof SMTPAddressFailedException refused) {
            return refused.getReturnCode();
        }
        return failure instanceof SMTPSendFailedException refused ? refused.getReturnCode() : 0;
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(10);
    }

    private String name() {
        return "the mail server " + server.host() + ":" + server.port();
    }

    /** The mail has been taken, whatever happens now. */
    private static void quit(SMTPTransport transport) {
        try {
            transport.close();
        } catch (MessagingException e) {
            LOG.log(Level.DEBUG, "The mail server hung up first");
        }
    }

    private static void close(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "Could not close the connection to the mail server", e);
        }
    }
}
