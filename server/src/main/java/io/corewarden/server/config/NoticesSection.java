package io.corewarden.server.config;

import io.corewarden.api.InvalidSettingException;
import io.corewarden.api.Settings;
import io.corewarden.bus.text.Durations;
import io.corewarden.executor.notice.AddressBook;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.NoticeSettings.Format;
import io.corewarden.executor.notice.NoticeSettings.Mail;
import io.corewarden.executor.notice.NoticeSettings.Sendmail;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.NoticeSettings.Webhook;
import io.corewarden.executor.notice.SecretFile;
import io.corewarden.executor.notice.Templates;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The {@code notices} section.
 *
 * @param unusableFiles an error for each secret or program that this account cannot use on this host. Only the
 *     executor needs them, so they keep no other role or command from starting
 */
public record NoticesSection(NoticeSettings settings, List<String> unusableFiles) {

    private static final int MAX_WEBHOOKS = 10;

    static NoticesSection read(Settings notices, Path base) {
        NoticeSettings usual = NoticeSettings.DEFAULTS;
        NamedFiles files = new NamedFiles(base);
        NoticeSettings settings = new NoticeSettings(
                notices.flag("job-output", usual.jobOutput()),
                notices.has("mail") ? NoticesMail.read(notices.section("mail"), files) : null,
                webhooks(notices, files),
                templates(notices, files),
                notices.duration("gather", usual.gather(), Duration.ZERO, Duration.ofMinutes(10)),
                notices.duration("cover", usual.cover(), Duration.ZERO, Duration.ofDays(7)),
                notices.duration("deadline", usual.deadline(), Duration.ofSeconds(1), Duration.ofMinutes(2)));
        return new NoticesSection(settings, files.unusable());
    }

    /** Throws {@link InvalidSettingException} for the first file that cannot be used. */
    public void requireUsableFiles() {
        if (!unusableFiles.isEmpty()) {
            throw new InvalidSettingException(unusableFiles.get(0));
        }
    }

    /** A line for each channel, with no secret in it. */
    public List<String> channels() {
        List<String> lines = new ArrayList<>();
        if (settings.jobOutput()) {
            lines.add("the job's output, where the scheduler can write to it");
        }
        Mail mail = settings.mail();
        if (mail != null) {
            lines.add("mail from " + mail.from() + " through " + transport(mail) + " to " + readers(mail.addresses())
                    + "; gathered for " + Durations.format(settings.gather()) + ", at most " + mail.perHour()
                    + " an hour each");
        }
        for (Webhook webhook : settings.webhooks()) {
            lines.add("webhook " + webhook.name() + " (" + label(webhook.format()) + "), which "
                    + (webhook.reachesOwners() ? "counts" : "does not count") + " as reaching owners");
        }
        return lines.isEmpty() ? List.of("the server's log alone, so no owner is warned") : lines;
    }

    private static String transport(Mail mail) {
        return mail.transport() instanceof Smtp smtp
                ? smtp.host() + ":" + smtp.port() + " (security " + label(smtp.security())
                        + (smtp.login() == null ? "" : ", with a login") + ")"
                : ((Sendmail) mail.transport()).program().toString();
    }

    private static String readers(AddressBook addresses) {
        List<String> readers = new ArrayList<>();
        if (addresses.domain() != null) {
            readers.add("users at " + addresses.domain());
        }
        if (!addresses.users().isEmpty()) {
            readers.add(addresses.users().size() + " listed by name");
        }
        addresses.admins().forEach(admin -> readers.add("the admin " + admin));
        return String.join(", ", readers);
    }

    private static String label(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    private static List<Webhook> webhooks(Settings notices, NamedFiles files) {
        Settings all = notices.section("webhooks");
        if (all.keys().size() > MAX_WEBHOOKS) {
            throw notices.invalid("webhooks", "there are more than " + MAX_WEBHOOKS + ". Remove some.");
        }
        return all.keys().stream().map(name -> webhook(all, name, files)).toList();
    }

    private static Webhook webhook(Settings all, String name, NamedFiles files) {
        if (!name.matches("[A-Za-z0-9_-]{1,40}")) {
            throw all.invalid(
                    "name", "a webhook's name is up to 40 letters, digits, hyphens and underscores. Rename it.");
        }
        Settings section = all.section(name);
        SecretFile url = files.secret(section, "url")
                .orElseThrow(() -> section.invalid("url-file", "missing. Name a file that holds the webhook's URL."));
        Webhook webhook = new Webhook(
                name,
                url,
                section.choice("format", List.of(Format.values())).orElse(Format.JSON),
                section.flag("reaches-owners", false));
        files.check(section, "url-file", webhook::readUrl);
        return webhook;
    }

    private static Templates templates(Settings notices, NamedFiles files) {
        try {
            return files.path(notices, "templates").map(Templates::read).orElse(Templates.BUILT_IN);
        } catch (IllegalArgumentException e) {
            throw notices.invalid("templates", String.valueOf(e.getMessage()));
        }
    }
}
