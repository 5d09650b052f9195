package io.corewarden.executor.notice;

import static io.corewarden.executor.notice.Notes.warning;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.decision.Action;
import io.corewarden.bus.decision.Decision;
import io.corewarden.executor.FakeClock;
import io.corewarden.executor.LogCapture;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CourierTest {

    private static final AddressBook BOOK = new AddressBook(
            "example.org", Map.of("LAB\\carol", new Address("c@example.net")), List.of(new Address("hpc@example.org")));

    private final LogCapture log = new LogCapture();
    private final FakeClock clock = new FakeClock();
    private final List<String> mailed = new ArrayList<>();
    private final List<Long> tries = new ArrayList<>();
    private final List<Note> posted = new ArrayList<>();
    private DeliveryException trouble;
    private Runnable whileSending = () -> {};
    private final Route mail = route("mail to", (to, batch) -> {
        tries.add(Duration.between(Notes.TIME, clock.instant()).toSeconds());
        whileSending.run();
        if (trouble != null) {
            throw trouble;
        }
        mailed.add(to + " " + batch.notes().size());
    });
    private Courier courier = new Courier(true, mail, BOOK, List.of());

    @AfterEach
    void closeLog() {
        log.close();
    }

    @Test
    void noticesAreGatheredForEachRecipientAndCountOnlyOnceSent() {
        Delivery first = post(warning("1", "alice"));
        runFor(14);
        post(warning("2", "alice"));
        post(warning("3", "LAB\\carol"));
        assertThat(first.receipt()).isEmpty();

        runFor(20);

        assertThat(mailed).containsExactly("alice@example.org 2", "c@example.net 1");
        assertThat(first.receipt())
                .contains(new Receipt(true, "Sent by mail to alice@example.org, with 1 other notice."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"5_%d", "5.%d", "5[%d].head"})
    void aMailCoversItsArraysOtherTasksEvenThoseFoundWhileItWasBeingSent(String id) {
        List<Delivery> siblings = new ArrayList<>();
        whileSending = () -> siblings.add(post(warning(id.formatted(2), "alice")));
        post(warning(id.formatted(1), "alice"));
        runFor(600);
        siblings.add(post(warning(id.formatted(3), "alice")));

        assertThat(mailed).hasSize(1);
        assertThat(siblings).hasSize(2).allSatisfy(sibling -> assertReached(sibling, "Covered by the mail to alice@"));
    }

    @Test
    void nothingElseIsCovered() {
        post(warning("5_1", "alice"));
        runFor(20);

        assertThat(List.of(
                        warning("5_1", "alice"),
                        warning("6_2", "alice"),
                        warning("5", "alice"),
                        warning("5_2", "bob"),
                        allClear("5_2"),
                        Note.of(Notes.decision(
                                Action.NOTIFY, "5_2", "alice", "Sooner.", new Decision.Next(Action.TERMINATE, 60)))))
                .allSatisfy(note -> assertThat(post(note).receipt()).isEmpty());
        clock.advance(Duration.ofHours(6));
        assertThat(post(warning("5_3", "alice")).receipt()).isEmpty();
    }

    @Test
    void aMailThatFailedCoversNothing() {
        trouble = DeliveryException.lasting("no such user.");
        Delivery first = post(warning("5_1", "alice"));
        runFor(16);

        assertFailed(first, "The mail to alice@example.org failed: no such user.");
        assertThat(tries).hasSize(1);
        assertThat(post(warning("5_2", "alice")).receipt()).isEmpty();
    }

    @Test
    void triesBackOffAndEndAtTheExpiry() {
        trouble = DeliveryException.passing("the server is down.");
        Delivery delivery = post(warning("1", "alice"));
        runFor(600);

        assertThat(tries).containsExactly(15L, 17L, 21L, 29L, 45L, 77L, 109L);
        assertFailed(delivery, "the server is down.");
        assertThat(log.at(Level.WARNING)).hasSize(2);
    }

    @Test
    void aServerThatComesBackInTimeGetsTheMailOnce() {
        trouble = DeliveryException.passing("the server is down.");
        Delivery delivery = post(warning("1", "alice"));
        runFor(40);
        trouble = null;
        runFor(600);

        assertThat(mailed).hasSize(1);
        assertReached(delivery, "Sent by mail");
    }

    @Test
    void aShortLivedDecisionIsNotGatheredToDeath() {
        Delivery delivery =
                courier.toOwner(warning("1", "alice"), clock.instant().plusSeconds(5));
        runFor(3);

        assertReached(delivery, "Sent by mail");
    }

    @Test
    void theRateIsBoundedAndAllClearsCannotUseItUp() {
        for (int job = 0; job < 5; job++) {
            post(allClear("" + job));
            runFor(130);
        }
        assertThat(mailed).hasSize(2);

        Delivery last = null;
        for (int job = 0; job < 3; job++) {
            last = post(warning("" + job, "alice"));
            runFor(130);
        }
        assertThat(mailed).hasSize(4);
        assertFailed(last, "has had 4 messages within the hour");

        clock.advance(Duration.ofHours(1));
        Delivery later = post(warning("9", "alice"));
        runFor(20);
        assertReached(later, "Sent by mail");
    }

    @Test
    void aFullQueueRefusesAtOnceAndOneUserCannotFillItForOthers() {
        for (int job = 0; job < Route.MAX_WAITING_PER_RECIPIENT; job++) {
            post(warning("" + job, "alice"));
        }

        assertFailed(post(warning("x", "alice")), "too many notices wait");
        assertThat(post(warning("y", "bob")).receipt()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-oQ/tmp",
                "bob@else.example",
                "bob,carol",
                "bob\nBcc: x",
                "bob+x",
                "bob%else",
                "else!bob",
                "Bob",
                "1001",
                "|bob",
                "/tmp/x",
                "bob.",
                "b\u00f6b",
                "bob carol",
                ""
            })
    void anOddUserNameBecomesNobodysAddress(String user) {
        Delivery delivery = post(warning("1", user));
        runFor(20);

        assertThat(mailed).isEmpty();
        assertFailed(delivery, "add one to notices.mail.users");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWebhookCountsOnlyIfTheSiteSaysThatItReachesOwners(boolean reachesOwners) {
        Route hook = route("post to webhook", (to, batch) -> posted.addAll(batch.notes()));
        courier = new Courier(true, null, AddressBook.EMPTY, List.of(new Courier.Hook("chat", hook, reachesOwners)));
        Delivery delivery = post(warning("1", "alice"));
        runFor(20);

        assertThat(posted).hasSize(1);
        assertThat(delivery.receipt().orElseThrow().reached()).isEqualTo(reachesOwners);
    }

    @Test
    void aNoticeWithoutAJobGoesToTheAdminAndTheUser() {
        Delivery delivery = courier.toAdmin(warning(null, "bob"), expiry());
        runFor(20);

        assertThat(mailed).containsExactly("hpc@example.org 1", "bob@example.org 1");
        assertReached(delivery, "hpc@example.org");
    }

    @Test
    void aChannelThatBreaksFailsItsNoticesWithoutQuotingAnything() {
        whileSending = () -> {
            throw new IllegalStateException("hunter2");
        };
        Delivery delivery = post(warning("1", "alice"));
        runFor(20);

        assertFailed(delivery, "IllegalStateException");
        assertThat(delivery.receipt() + " " + log.at(Level.WARNING)).doesNotContain("hunter2");
    }

    private Route route(String name, Channel channel) {
        return new Route(channel, new Terms(name, Duration.ofSeconds(15), Duration.ofHours(6), 4, 500), clock);
    }

    private static Note allClear(String job) {
        return Note.of(Notes.decision(Action.ALL_CLEAR, job, "alice", "It behaves.", null));
    }

    private Delivery post(Note note) {
        return courier.toOwner(note, expiry());
    }

    private Instant expiry() {
        return clock.instant().plusSeconds(120);
    }

    private void runFor(int seconds) {
        for (int second = 0; second < seconds; second++) {
            clock.advance(Duration.ofSeconds(1));
            courier.routes().forEach(Route::sendNext);
        }
    }

    private static void assertReached(Delivery delivery, String words) {
        assertThat(delivery.receipt().orElseThrow().detail()).contains(words);
        assertThat(delivery.receipt().orElseThrow().reached()).isTrue();
    }

    private static void assertFailed(Delivery delivery, String words) {
        assertThat(delivery.receipt().orElseThrow().detail()).contains(words);
        assertThat(delivery.receipt().orElseThrow().reached()).isFalse();
    }
}
