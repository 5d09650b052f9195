package io.corewarden.executor.notice.messaging;

import io.corewarden.executor.check.Check;
import io.corewarden.executor.notice.Address;
import io.corewarden.executor.notice.Batch;
import io.corewarden.executor.notice.DeliveryException;
import io.corewarden.executor.notice.Letters;
import io.corewarden.executor.notice.Note;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.NoticeSettings.Mail;
import io.corewarden.executor.notice.NoticeSettings.Sendmail;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.NoticeSettings.Webhook;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** Tries a site's mail and webhooks for {@code doctor}, through the very channels that notices take. */
public final class Trial {

    private static final String MAIL = "notice-mail";
    private static final String WEBHOOK = "notice-webhook";

    private interface Attempt {
        /** Says what worked. */
        String make() throws DeliveryException;
    }

    private final NoticeSettings settings;
    private final Letters letters;
    private final Clock clock;

    public Trial(String cluster, NoticeSettings settings, Clock clock) {
        this.settings = settings;
        this.letters = new Letters(cluster, settings.templates(), clock.getZone());
        this.clock = clock;
    }

    /** Goes as far as each channel allows without sending anything. */
    public List<Check> probe() {
        List<Check> checks = new ArrayList<>();
        Mail mail = settings.mail();
        if (mail != null && mail.transport() instanceof Smtp smtp) {
            checks.add(check(MAIL, "Mail", () -> {
                new SmtpChannel(smtp, new Mails(mail.from(), letters), settings.deadline()).probe();
                return smtp.host() + ":" + smtp.port() + " answers"
                        + (smtp.login() == null ? "" : " and takes the login") + ". Nothing was sent.";
            }));
        } else if (mail != null) {
            checks.add(Check.ok(MAIL, ((Sendmail) mail.transport()).program() + " can be run. Nothing was sent."));
        }
        for (Webhook webhook : settings.webhooks()) {
            checks.add(check(WEBHOOK, "Webhook " + webhook.name(), () -> knock(webhook)));
        }
        return checks;
    }

    /** Sends one alert to each admin and each webhook, and nothing to any user. */
    public List<Check> send() {
        Note note = Note.alert(
                "doctor-" + clock.millis(),
                "This is a test from corewarden doctor. Nothing is wrong.",
                clock.instant());
        Batch batch = new Batch(List.of(note), clock.instant(), null);
        List<Check> checks = new ArrayList<>();
        Mail mail = settings.mail();
        if (mail != null) {
            if (mail.addresses().admins().isEmpty()) {
                checks.add(Check.problem(
                        MAIL, "There is nobody to send the test mail to.", "Add your address to notices.mail.admin."));
            }
            for (Address admin : mail.addresses().admins()) {
                checks.add(check(MAIL, "Mail to " + admin, () -> {
                    mail(mail, admin, batch);
                    return "A test mail to " + admin + " was taken. See that it arrives.";
                }));
            }
        }
        for (Webhook webhook : settings.webhooks()) {
            checks.add(check(WEBHOOK, "Webhook " + webhook.name(), () -> {
                new WebhookChannel(webhook, letters, settings.deadline()).send(webhook.name(), batch);
                return "Webhook " + webhook.name() + " took a test notice.";
            }));
        }
        return checks;
    }

    private void mail(Mail mail, Address to, Batch batch) throws DeliveryException {
        Mails mails = new Mails(mail.from(), letters);
        if (mail.transport() instanceof Smtp smtp) {
            new SmtpChannel(smtp, mails, settings.deadline()).send(to.text(), batch);
        } else {
            new SendmailChannel(((Sendmail) mail.transport()).program(), mails, settings.deadline())
                    .send(to.text(), batch);
        }
    }

    /** Any request could be taken for a notice, so this only connects. The URL is a secret, and is not repeated. */
    private String knock(Webhook webhook) throws DeliveryException {
        URI url = webhook.readUrl();
        ProxySelector proxies = ProxySelector.getDefault();
        if (proxies != null && !proxies.select(url).contains(Proxy.NO_PROXY)) {
            return "Webhook " + webhook.name() + " lies behind a proxy, so only --send-test-notice can try it.";
        }
        int port = url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(url.getHost(), port), (int)
                    settings.deadline().toMillis());
            return "The host of webhook " + webhook.name() + " takes connections. Nothing was posted.";
        } catch (IOException e) {
            throw DeliveryException.passing("the connection failed. Check the URL in its url-file, and the network.");
        }
    }

    private static Check check(String code, String channel, Attempt attempt) {
        try {
            return Check.ok(code, attempt.make());
        } catch (DeliveryException e) {
            return Check.failure(code, channel + " does not work: " + e.why(), "Check the settings under 'notices'.");
        }
    }
}
