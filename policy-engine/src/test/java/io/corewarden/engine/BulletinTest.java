package io.corewarden.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.control.Pause;
import io.corewarden.bus.decision.Action;
import io.corewarden.bus.engine.EngineState;
import io.corewarden.bus.engine.EngineStatus;
import io.corewarden.bus.engine.OpenFinding;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.state.JobState;
import io.corewarden.engine.policies.fairshare.FairShareFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BulletinTest {

    private final Rig rig = new Rig(
            "proposals: {idle: {clear-after: 5s, steps: [{after: 0s, do: notify}, {after: 9m, do: hold}]}}",
            new FairShareFactory());

    private <T extends EngineState> List<T> told(Class<T> kind) throws Exception {
        List<T> told = new ArrayList<>();
        for (Message message : rig.on(Topic.ENGINE_STATE)) {
            EngineState.read(message).filter(kind::isInstance).map(kind::cast).ifPresent(told::add);
        }
        return told;
    }

    @Test
    void theStatusIsWrittenEveryFewSecondsAndAtOnceOnAChange() throws Exception {
        rig.advance(7);
        rig.publish(new Pause("root", rig.now, "").toMessage());
        rig.advance(1);

        List<EngineStatus> written = told(EngineState.Reported.class).stream()
                .map(EngineState.Reported::status)
                .toList();
        assertThat(written)
                .extracting(status -> Duration.between(Rig.START, status.time()).toSeconds(), EngineStatus::paused)
                .containsExactly(tuple(1L, null), tuple(6L, null), tuple(8L, "paused by root"));
        assertThat(written.get(0).policies())
                .extracting(EngineStatus.PolicyStatus::kind, EngineStatus.PolicyStatus::ladder)
                .containsExactly(
                        tuple(EngineStatus.Kind.BUILT_IN, ""),
                        tuple(EngineStatus.Kind.PROPOSER, "notify after 0s; hold after 9m"));
    }

    @Test
    void aFindingIsFollowedUpItsLadderAndWithdrawnByALaterEngine() throws Exception {
        rig.propose("""
                {"id": "1", "policy": "idle", "code": "idle", "reason": "It idles.", "subject": {"job": "1"}}""");
        rig.advance(60);
        rig.restart();
        rig.advance(70);

        List<OpenFinding> written = told(EngineState.Found.class).stream()
                .map(EngineState.Found::finding)
                .toList();
        assertThat(written).last().isNull();
        assertThat(written.subList(0, written.size() - 1))
                .extracting(OpenFinding::reason, OpenFinding::stepsTaken, OpenFinding::pending, OpenFinding::behaving)
                .containsExactly(
                        tuple("It idles.", 0, Action.NOTIFY, false),
                        tuple("It idles.", 1, null, false),
                        tuple("It idles.", 1, null, true));
    }

    @Test
    void sharesAreWrittenEveryMinuteAndSoonAfterAChange() {
        rig.advance(70);
        rig.list("3", "carol", JobState.RUNNING);
        rig.advance(5);

        assertThat(rig.on(Topic.SHARES, PoolShares.class))
                .extracting(
                        pool -> Duration.between(Rig.START, pool.time()).toSeconds(),
                        pool -> pool.owners().size())
                .containsExactly(tuple(1L, 2), tuple(61L, 2), tuple(71L, 3));
    }
}
