package io.corewarden.executor.notice;

import io.corewarden.bus.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says who hears of a note, and whose hearing counts. Nothing here waits: the routes send on other threads.
 *
 * @param writesJobOutput whether the executor is to try the job's output too
 */
public record Courier(boolean writesJobOutput, @Nullable Route mail, AddressBook addresses, List<Hook> hooks) {

    /** The job's output and the log, and nothing else. */
    public static final Courier NONE = new Courier(true, null, AddressBook.EMPTY, List.of());

    /** A webhook, which hears of everything. */
    public record Hook(String name, Route route, boolean reachesOwners) {}

    public Courier {
        hooks = List.copyOf(hooks);
    }

    /** Posts a note about a job. What counts is mail to its owner, and a webhook that reaches owners. */
    public Delivery toOwner(Note note, Instant expires) {
        List<Parcel> counted = new ArrayList<>();
        mailUser(note, expires).ifPresent(counted::add);
        List<String> obstacles = counted.isEmpty() ? List.of(whyNoMail(note)) : List.of();
        for (Hook hook : hooks) {
            Parcel parcel = hook.route().post(hook.name(), note, expires);
            if (hook.reachesOwners()) {
                counted.add(parcel);
            }
        }
        return new Delivery(counted, obstacles);
    }

    /** Posts any other note, also to the user whom it names. What counts is mail to an admin, and any webhook. */
    public Delivery toAdmin(Note note, Instant expires) {
        List<Parcel> counted = new ArrayList<>();
        if (mail != null) {
            for (Address admin : addresses.admins()) {
                counted.add(mail.post(admin.text(), note, expires));
            }
        }
        if (addressOf(note).filter(addresses.admins()::contains).isEmpty()) {
            mailUser(note, expires);
        }
        hooks.forEach(hook -> counted.add(hook.route().post(hook.name(), note, expires)));
        return new Delivery(counted, List.of());
    }

    /** Gives up what has waited too long, even while a route's thread is stuck. */
    public void expire() {
        routes().forEach(Route::expire);
    }

    public List<Route> routes() {
        return Stream.concat(Stream.ofNullable(mail), hooks.stream().map(Hook::route))
                .toList();
    }

    private Optional<Parcel> mailUser(Note note, Instant expires) {
        Route route = mail;
        return route == null ? Optional.empty() : addressOf(note).map(to -> route.post(to.text(), note, expires));
    }

    private Optional<Address> addressOf(Note note) {
        return Optional.ofNullable(note.subject().user()).flatMap(addresses::of);
    }

    private String whyNoMail(Note note) {
        if (mail == null) {
            return "No mail is set up: add notices.mail to corewarden.yaml.";
        }
        String user = Text.printable(String.valueOf(note.subject().user()), 80);
        return addresses.domain() == null
                ? "No address is known for '" + user + "': set notices.mail.domain, or add one to notices.mail.users."
                : "The name '" + user + "' is not safe to use as an address: add one to notices.mail.users.";
    }
}
