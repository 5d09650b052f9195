package io.corewarden.executor.notice.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.bus.text.Text;
import io.corewarden.executor.notice.Address;
import io.corewarden.executor.notice.Batch;
import io.corewarden.executor.notice.Letters;
import jakarta.activation.DataHandler;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.util.ByteArrayDataSource;
import java.io.IOException;
import java.util.Properties;
import java.util.function.UnaryOperator;

/** Makes a batch into a plain-text mail to one address. */
record Mails(Address from, Letters letters) {

    private static final int MAX_SUBJECT_LENGTH = 200;

    MimeMessage compose(String recipient, Batch batch) throws MessagingException, IOException {
        Letters.Letter letter = letters.write(batch, UnaryOperator.identity());
        Properties properties = new Properties();
        // Or the library would look up this host's name for the message's id.
        properties.setProperty("mail.from", from.text());
        MimeMessage message = new MimeMessage(Session.getInstance(properties));
        message.setFrom(new InternetAddress(from.text(), "Corewarden", UTF_8.name()));
        message.setRecipient(RecipientType.TO, new InternetAddress(recipient, true));
        // A reader would decode =?...?= into anything at all.
        message.setSubject(Text.printable(letter.subject(), MAX_SUBJECT_LENGTH).replace("=?", "= ?"), UTF_8.name());
        message.setHeader("Auto-Submitted", "auto-generated");
        byte[] body = letter.body().replace("\n", "\r\n").getBytes(UTF_8);
        message.setDataHandler(new DataHandler(new ByteArrayDataSource(body, "text/plain; charset=UTF-8")));
        message.saveChanges();
        return message;
    }
}
