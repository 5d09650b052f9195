package io.corewarden.executor.notice.messaging;

import io.corewarden.executor.notice.AddressBook;
import io.corewarden.executor.notice.Channel;
import io.corewarden.executor.notice.Courier;
import io.corewarden.executor.notice.Letters;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.NoticeSettings.Format;
import io.corewarden.executor.notice.NoticeSettings.Mail;
import io.corewarden.executor.notice.NoticeSettings.Sendmail;
import io.corewarden.executor.notice.NoticeSettings.Smtp;
import io.corewarden.executor.notice.NoticeSettings.Webhook;
import io.corewarden.executor.notice.Route;
import io.corewarden.executor.notice.Terms;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** Makes real channels out of a site's settings. */
public final class PostOffice {

    private static final int NOTES_PER_MAIL = 500;
    private static final int NOTES_PER_JSON_POST = 100;
    private static final int NOTES_PER_SLACK_POST = 10;
    private static final int POSTS_PER_HOUR = 1_200;
    private static final long IDLE_MILLIS = 250;

    private PostOffice() {}

    /** Connects to nothing yet. Times in messages are in the clock's zone. */
    public static Courier courier(String cluster, NoticeSettings settings, Clock clock) {
        Letters letters = new Letters(cluster, settings.templates(), clock.getZone());
        Mail mail = settings.mail();
        return new Courier(
                settings.jobOutput(),
                mail == null ? null : mailRoute(mail, settings, letters, clock),
                mail == null ? AddressBook.EMPTY : mail.addresses(),
                settings.webhooks().stream()
                        .map(webhook -> hook(webhook, settings, letters, clock))
                        .toList());
    }

    /** One for each route, so that a hung webhook delays no mail. They are not started, and end when interrupted. */
    public static List<Thread> threads(Courier courier) {
        return courier.routes().stream()
                .map(route -> new Thread(() -> serve(route), "executor-notices"))
                .toList();
    }

    private static Route mailRoute(Mail mail, NoticeSettings settings, Letters letters, Clock clock) {
        Mails mails = new Mails(mail.from(), letters);
        Channel channel = mail.transport() instanceof Smtp smtp
                ? new SmtpChannel(smtp, mails, settings.deadline())
                : new SendmailChannel(((Sendmail) mail.transport()).program(), mails, settings.deadline());
        return new Route(
                channel,
                new Terms("mail to", settings.gather(), settings.cover(), mail.perHour(), NOTES_PER_MAIL),
                clock);
    }

    /** A program that reads JSON wants every note, so none is covered. */
    private static Courier.Hook hook(Webhook webhook, NoticeSettings settings, Letters letters, Clock clock) {
        boolean forPeople = webhook.format() == Format.SLACK;
        Terms terms = new Terms(
                "post to webhook",
                settings.gather(),
                forPeople ? settings.cover() : Duration.ZERO,
                POSTS_PER_HOUR,
                forPeople ? NOTES_PER_SLACK_POST : NOTES_PER_JSON_POST);
        Channel channel = new WebhookChannel(webhook, letters, settings.deadline());
        return new Courier.Hook(webhook.name(), new Route(channel, terms, clock), webhook.reachesOwners());
    }

    private static void serve(Route route) {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                if (!route.sendNext()) {
                    Thread.sleep(IDLE_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
