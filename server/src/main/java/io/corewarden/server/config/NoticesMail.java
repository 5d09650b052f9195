package io.corewarden.server.config;

import io.corewarden.api.Settings;
import io.corewarden.executor.notice.Address;
import io.corewarden.executor.notice.AddressBook;
import io.corewarden.executor.notice.NoticeSettings.Login;
import io.corewarden.executor.notice.NoticeSettings.Mail;
import io.corewarden.executor.notice.NoticeSettings.Security;
import io.corewarden.executor.notice.NoticeSettings.Sendmail;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.NoticeSettings.Transport;
import io.corewarden.executor.notice.SecretFile;
import io.corewarden.executor.notice.messaging.Trust;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code notices.mail} section. */
final class NoticesMail {

    private static final int MAX_ADMINS = 20;

    private NoticesMail() {}

    static Mail read(Settings mail, NamedFiles files) {
        Transport transport = transport(mail, files);
        String from = mail.text("from")
                .orElseThrow(() -> mail.invalid("from", "missing. Give the address that replies and bounces go to."));
        return new Mail(
                transport, address(mail, "from", from), addresses(mail), mail.integer("per-hour", 12, 2, 3_600));
    }

    private static Transport transport(Settings mail, NamedFiles files) {
        Optional<Path> sendmail = files.path(mail, "sendmail");
        if (sendmail.isPresent() == mail.has("smtp")) {
            throw mail.invalid(
                    "smtp", "mail leaves in one way. Give either 'smtp: {host: NAME}' or 'sendmail: PATH', not both.");
        }
        if (sendmail.isEmpty()) {
            return smtp(mail.section("smtp"), files);
        }
        Path program = sendmail.get();
        if (!Files.isRegularFile(program) || !Files.isExecutable(program)) {
            files.cannotUse(
                    mail,
                    "sendmail",
                    program + " is not a program that can be run. Give its path alone, such as /usr/sbin/sendmail.");
        }
        return new Sendmail(program);
    }

    private static Smtp smtp(Settings smtp, NamedFiles files) {
        String host = smtp.text("host")
                .filter(name -> Address.isDomain(name) || name.matches("[0-9A-Fa-f]*(:[0-9A-Fa-f]*){2,7}"))
                .orElseThrow(() -> smtp.invalid("host", "give the mail server's name alone, and its port as 'port'."));
        Security security = smtp.choice("security", List.of(Security.values())).orElse(Security.STARTTLS);
        int usualPort = switch (security) {
            case STARTTLS -> 587;
            case TLS -> 465;
            case NONE -> 25;
        };
        Path caFile = files.path(smtp, "ca-file").orElse(null);
        if (caFile != null) {
            files.check(smtp, "ca-file", () -> Trust.in(caFile));
        }
        return new Smtp(
                host, smtp.integer("port", usualPort, 1, 65_535), security, login(smtp, security, files), caFile);
    }

    private static @Nullable Login login(Settings smtp, Security security, NamedFiles files) {
        Optional<String> user = smtp.text("user");
        Optional<SecretFile> password = files.secret(smtp, "password");
        if (user.isEmpty() && password.isEmpty()) {
            return null;
        }
        if (user.isEmpty() || password.isEmpty()) {
            throw smtp.invalid(
                    user.isEmpty() ? "password-file" : "user",
                    "a login has two parts. Give both user and password-file.");
        }
        if (security == Security.NONE) {
            throw smtp.invalid("security", "the password would travel in plain text. Use starttls or tls.");
        }
        files.check(smtp, "password-file", () -> password.get().read("password-file"));
        return new Login(user.get(), password.get());
    }

    private static AddressBook addresses(Settings mail) {
        String domain = mail.text("domain").orElse(null);
        if (domain != null && !Address.isDomain(domain)) {
            throw mail.invalid("domain", "this is not a domain. Give what follows the @, such as example.org.");
        }
        Settings listed = mail.section("users");
        Map<String, Address> users = new HashMap<>();
        for (String user : listed.keys()) {
            users.put(user, address(listed, user, listed.text(user).orElse("")));
        }
        List<Address> admins = mail.texts("admin", List.of()).stream()
                .map(admin -> address(mail, "admin", admin))
                .distinct()
                .toList();
        if (admins.size() > MAX_ADMINS) {
            throw mail.invalid("admin", "there are more than " + MAX_ADMINS + " addresses. Use a mailing list.");
        }
        if (domain == null && users.isEmpty() && admins.isEmpty()) {
            throw mail.invalid("domain", "nobody has an address. Give at least one of domain, users and admin.");
        }
        return new AddressBook(domain, users, admins);
    }

    private static Address address(Settings section, String key, String text) {
        try {
            return new Address(text);
        } catch (IllegalArgumentException e) {
            throw section.invalid(key, String.valueOf(e.getMessage()));
        }
    }
}
