package io.corewarden.console.access;

import static io.corewarden.console.access.Door.ADDRESS;
import static io.corewarden.console.access.Door.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.console.ask.Asker;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoginsTest {

    private final Door door = new Door(null);
    private final Logins logins = door.logins;

    private String bearer(String secret) {
        return verdict(() -> logins.bearer(secret, ADDRESS));
    }

    @Test
    void aTokenWorksOnlyUnderItsOwnName() {
        door.operator("alice");
        String bobs = door.token("bob_2", Asker.Role.USER, null);

        assertThat(logins.bearer(bobs, ADDRESS).asker()).isEqualTo(new Asker("bob_2", Asker.Role.USER));
        assertThat(bearer(bobs.replace("bob_2", "alice"))).isEqualTo("bad-token");
        assertThat(bearer("cw_alice_" + door.tokens.get("alice").sha256().substring(0, Secrets.LENGTH)))
                .isEqualTo("bad-token");
    }

    @Test
    void anExpiredTokenEndsWithItsSessions() {
        String token = door.token("alice", Asker.Role.VIEWER, Duration.ofHours(1));
        String cookie = logins.logIn(token, ADDRESS);

        door.advance(Duration.ofHours(1));

        assertThat(bearer(token)).isEqualTo("bad-token");
        assertThat(logins.session(cookie)).isEmpty();
    }

    @Test
    void aNewTokenOfTheSameNameDoesNotKeepTheOldOnesSessions() {
        String cookie = logins.logIn(door.operator("alice"), ADDRESS);
        assertThat(logins.session(cookie)).isPresent();

        door.operator("alice");

        assertThat(logins.session(cookie)).isEmpty();
    }

    @Test
    void aSessionEndsWhenIdleAndAtItsGreatestAgeHoweverBusy() {
        String token = door.operator("alice");
        String idle = logins.logIn(token, ADDRESS);
        String busy = logins.logIn(token, ADDRESS);

        for (int hour = 1; hour < Door.MAX.toHours(); hour++) {
            door.advance(Duration.ofHours(1));
            assertThat(logins.session(busy)).isPresent();
        }
        assertThat(logins.session(idle)).isEmpty();

        door.advance(Duration.ofHours(1));
        assertThat(logins.session(busy)).isEmpty();
    }

    @Test
    void whoeverLogsInAgainAndAgainLosesOnlyTheirOwnSessions() {
        Sessions sessions = new Sessions(door, Door.IDLE, Door.MAX);
        String alices = sessions.open(new Caller("alice", Asker.Role.OPERATOR, null), null);

        List<String> bobs = Stream.generate(() -> sessions.open(new Caller("bob", Asker.Role.USER, "bob"), null))
                .limit(Sessions.MAX_IN_ALL + 1)
                .toList();

        assertThat(sessions.use(alices)).isPresent();
        assertThat(bobs).filteredOn(cookie -> sessions.use(cookie).isPresent()).hasSize(Sessions.MAX_EACH);
    }

    @Test
    void failuresAreBoundedButNeverLockOutARightToken() {
        String token = door.operator("alice");
        for (int i = 0; i < FailedLogins.MAX_EACH; i++) {
            assertThat(bearer("wrong")).isEqualTo("bad-token");
        }

        assertThat(bearer("wrong")).isEqualTo("too-many-failures");
        assertThat(bearer(token)).isEqualTo("passed");

        door.advance(Duration.ofMinutes(1));
        assertThat(bearer("wrong")).isEqualTo("bad-token");
    }

    @Test
    void onlySoManyAddressesAreRemembered() {
        FailedLogins failures = new FailedLogins(door);

        assertThat(IntStream.range(0, 1_000).filter(i -> failures.add("address " + i)))
                .hasSize(FailedLogins.MAX_ADDRESSES);
    }

    @Test
    void oneCallerCannotTakeEveryPlace() {
        Crowd crowd = new Crowd();
        IntStream.range(0, Crowd.MAX_EACH).forEach(i -> crowd.enter("bob", false));

        assertThat(verdict(() -> crowd.enter("bob", false))).isEqualTo("busy");
        assertThat(verdict(() -> crowd.enter("alice", false))).isEqualTo("passed");

        crowd.leave("bob");
        assertThat(verdict(() -> crowd.enter("bob", false))).isEqualTo("passed");
    }

    @Test
    void usersTogetherCannotTakeTheOperatorsPlaces() {
        Crowd crowd = new Crowd();
        IntStream.range(0, Crowd.MAX_IN_ALL).forEach(i -> verdict(() -> crowd.enter("user " + i, false)));

        assertThat(verdict(() -> crowd.enter("bob", false))).isEqualTo("busy");
        assertThat(verdict(() -> crowd.enter("alice", true))).isEqualTo("passed");
    }
}
