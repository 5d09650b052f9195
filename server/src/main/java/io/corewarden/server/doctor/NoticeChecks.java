package io.corewarden.server.doctor;

import io.corewarden.bus.text.Plural;
import io.corewarden.executor.check.Check;
import io.corewarden.executor.notice.AddressBook;
import io.corewarden.executor.notice.NoticeSettings;
import io.corewarden.executor.notice.NoticeSettings.Webhook;
import io.corewarden.executor.notice.messaging.Trial;
import io.corewarden.server.config.SchedulerKind;
import io.corewarden.server.config.Site;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether notices can reach the jobs' owners and the admin, and whether each channel works. */
final class NoticeChecks {

    private static final String OWNERS = "notice-owners";

    private NoticeChecks() {}

    static List<Check> of(Site site, Optional<SchedulerKind> scheduler, boolean send, Clock clock) {
        NoticeSettings settings = site.notices().settings();
        AddressBook addresses =
                settings.mail() == null ? AddressBook.EMPTY : settings.mail().addresses();
        List<Check> checks = new ArrayList<>();
        checks.add(owners(settings, addresses, scheduler));
        if (addresses.admins().isEmpty() && settings.webhooks().isEmpty()) {
            checks.add(Check.note(
                    "notice-admin",
                    "Alerts for the admin, such as a job that could not be resumed, go only to the server's log.",
                    "Set notices.mail.admin, or add a webhook under notices.webhooks."));
        }
        List<String> unusable = site.notices().unusableFiles();
        unusable.forEach(error -> checks.add(Check.failure("notice-files", error, "Mend the file or its setting.")));
        if (unusable.isEmpty()) {
            Trial trial = new Trial(site.cluster(), settings, clock);
            checks.addAll(send ? trial.send() : trial.probe());
        }
        return checks;
    }

    private static Check owners(NoticeSettings settings, AddressBook addresses, Optional<SchedulerKind> scheduler) {
        List<String> ways = new ArrayList<>();
        if (settings.jobOutput() && !scheduler.equals(Optional.of(SchedulerKind.GRIDENGINE))) {
            ways.add("the job's output");
        }
        if (addresses.domain() != null) {
            ways.add("mail");
        }
        settings.webhooks().stream()
                .filter(Webhook::reachesOwners)
                .forEach(webhook -> ways.add("webhook " + webhook.name()));
        if (!ways.isEmpty()) {
            return Check.ok(OWNERS, "Owners are told through " + String.join(" and ", ways) + ".");
        }
        String cure = "Set notices.mail with a domain, or a webhook with 'reaches-owners: true'.";
        return addresses.users().isEmpty()
                ? Check.problem(OWNERS, "No channel reaches a job's owner, so no ladder gets past its notice.", cure)
                : Check.note(
                        OWNERS,
                        "Mail reaches only the "
                                + Plural.count(addresses.users().size(), "user") + " listed by name.",
                        cure);
    }
}
