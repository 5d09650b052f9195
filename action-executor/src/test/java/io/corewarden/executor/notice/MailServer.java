package io.corewarden.executor.notice;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

/** A real SMTP server on loopback, which knows no user called nobody. */
public final class MailServer implements AutoCloseable {

    public record Received(String to, MimeMessage message) {
        public String body() throws IOException, MessagingException {
            return ((String) message.getContent()).replace("\r\n", "\n");
        }
    }

    public final List<Received> received = new CopyOnWriteArrayList<>();

    private final SMTPServer server;

    public MailServer(UnaryOperator<SMTPServer.Builder> options) {
        server = options.apply(SMTPServer.port(0)
                        .bindAddress(InetAddress.getLoopbackAddress())
                        .hostName("localhost")
                        .insertReceivedHeaders(false)
                        .messageHandler((context, from, to, data) -> take(to, data)))
                .build();
        server.start();
    }

    public int port() {
        return server.getPortAllocated();
    }

    private void take(String to, byte[] data) throws RejectException {
        if (to.startsWith("nobody@")) {
            throw new RejectException(550, "No such user here");
        }
        try {
            received.add(new Received(
                    to, new MimeMessage(Session.getInstance(new Properties()), new ByteArrayInputStream(data))));
        } catch (MessagingException e) {
            throw new RejectException(554, "Unreadable");
        }
    }

    @Override
    public void close() {
        server.stop();
    }
}
