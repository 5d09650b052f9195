package io.corewarden.console.model;

import static io.corewarden.bus.state.JobState.QUEUED;
import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.console.model.Scene.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.engine.GroupMember;
import io.corewarden.bus.json.Json;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.console.answer.Health;
import io.corewarden.console.answer.JobPhase;
import io.corewarden.console.answer.JobSummary;
import io.corewarden.console.answer.Load;
import io.corewarden.console.answer.NodeState;
import io.corewarden.console.answer.NodeSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.ShareSummary;
import io.corewarden.console.answer.Status;
import io.corewarden.console.ask.JobQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.ask.UserQuery;
import io.corewarden.console.index.MemoryShelf;
import io.corewarden.console.live.Limits;
import io.corewarden.console.live.Survey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PresentTest {
    private static final Paging PAGE = Paging.first(50);

    private final Scene scene = new Scene();

    private static List<String> unwell(Scene scene) {
        return scene.staff().status().stages().stream()
                .filter(stage -> stage.health() != Health.OK)
                .map(stage -> stage.name() + " " + stage.health().label())
                .toList();
    }

    private void everyStageWrites() {
        scene.node("n1", 4);
        scene.polled(null);
        scene.engineReports();
        scene.measure("n1");
    }

    @Test
    void eachStageIsJudgedByWhatItLastWrote() {
        everyStageWrites();
        assertThat(unwell(scene)).isEmpty();

        scene.pass(Duration.ofMinutes(2));
        scene.survey = new Survey(scene.now, Scene.START);
        assertThat(unwell(scene))
                .containsExactly("aggregator down", "engine down", "executor down", "scheduler warning");

        everyStageWrites();
        scene.node("n2", 4);
        scene.polled("squeue timed out");
        assertThat(unwell(scene)).containsExactly("agents warning", "scheduler down");
    }

    @Test
    void loadsAreSummedOverNodesAndBecomeUnknownRatherThanZero() {
        scene.node("N1.example.org", 4);
        scene.node("n2", 4);
        scene.job("7", "alice", RUNNING, 4, "N1.example.org", "n2");
        scene.measure("n1", run("7", "alice", 2, 9));
        scene.measure("n2", run("7", "alice", 1, 1));
        assertThat(scene.staff().jobs(JobQuery.ALL, PAGE).items().get(0).load()).isEqualTo(new Load(4, 3, 10, 2 << 20));
        assertThat(scene.staff().heatMap())
                .extracting(NodeSummary::name, NodeSummary::state, NodeSummary::granted)
                .containsExactly(tuple("n1", NodeState.OVERLOADED, 2), tuple("n2", NodeState.BUSY, 2));

        scene.pass(Duration.ofMinutes(1));

        assertThat(scene.staff().jobs(JobQuery.ALL, PAGE).items().get(0).load()).isNull();
        assertThat(scene.staff().heatMap()).allMatch(node -> node.state() == NodeState.SILENT && node.used() == null);
        assertThat(scene.staff().status().cpus()).isEqualTo(new Status.CpuTotals(8, 4, null, null, null));
    }

    @Test
    void aJobThatEndedWhileTheExecutorWasDownDoesNotLinger() {
        scene.node("n1", 4);
        scene.job("1", "alice", RUNNING, 2, "n1");
        scene.job("2", "alice", RUNNING, 2, "n1");
        scene.polled(null);

        scene.generation = "g2";
        scene.node("n1", 4);
        scene.job("2", "alice", RUNNING, 2, "n1");
        scene.polled(null);

        assertThat(scene.staff().jobs(JobQuery.ALL, PAGE).items())
                .extracting(JobSummary::id)
                .containsExactly("2");
        assertThat(scene.staff().heatMap().get(0).granted()).isEqualTo(2);
        assertThat(scene.staff().job("1").orElseThrow().job().state()).isEqualTo(JobPhase.ENDED);
    }

    @Test
    void pagesMissAndRepeatNoJobWhileOthersComeAndGo() {
        Stream.of("9", "10", "10_2", "10_11", "100").forEach(id -> scene.job(id, "alice", QUEUED, 1));
        Page<JobSummary> first = scene.staff().jobs(JobQuery.ALL, Paging.first(2));
        scene.gone("9");
        scene.gone("10");

        Page<JobSummary> second = scene.staff().jobs(JobQuery.ALL, new Paging(3, first.next()));

        assertThat(first.items()).extracting(JobSummary::id).containsExactly("9", "10");
        assertThat(first.total()).isEqualTo(5);
        assertThat(second.items()).extracting(JobSummary::id).containsExactly("10_2", "10_11", "100");
        assertThat(second.next()).isNull();
        assertThatThrownBy(() -> scene.staff().jobs(JobQuery.ALL, new Paging(3, "nonsense")))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("cursor");
    }

    @Test
    void theNaturalOrderOfNamesIsATotalOrder() {
        Random random = new Random(1);
        List<String> names = new ArrayList<>();
        for (int count = 0; count < 400; count++) {
            names.add(random.ints(random.nextInt(5), 0, 6)
                    .mapToObj(index -> String.valueOf("019-a_".charAt(index)))
                    .reduce("", String::concat));
        }
        names.sort(Rank::naturally);

        for (int one = 0; one < names.size(); one++) {
            for (int later = one + 1; later < names.size(); later++) {
                assertThat(Integer.signum(Rank.naturally(names.get(one), names.get(later))))
                        .isEqualTo(names.get(one).equals(names.get(later)) ? 0 : -1);
            }
        }
    }

    @Test
    void jobsAreFilteredAndSortedWithTheUnmeasuredLast() {
        scene.job("1", "alice", RUNNING, 2, "n1");
        scene.find(scene.job("2", "bob", RUNNING, 2, "n1"), "Greedy.");
        scene.job("3", "bob", RUNNING, 2, "n2");
        scene.measure("n1", run("1", "alice", 2, 2), run("2", "bob", 2, 8));

        assertThat(ids(new JobQuery(null, null, null, null, null, false, JobQuery.Sort.EXCESS, false)))
                .containsExactly("2", "1", "3");
        assertThat(ids(new JobQuery(null, null, null, "N1", "BOB", false, JobQuery.Sort.ID, false)))
                .containsExactly("2");
        assertThat(ids(new JobQuery(null, null, "main", null, null, true, JobQuery.Sort.ID, true)))
                .containsExactly("2");
    }

    private List<String> ids(JobQuery query) {
        return scene.staff().jobs(query, PAGE).items().stream()
                .map(JobSummary::id)
                .toList();
    }

    @Test
    void aUsersShareIsTheOneThatFairSharePublished() {
        scene.job("1", "alice", RUNNING, 2, "n1");
        PoolShares.Owner group = new PoolShares.Owner("chem", true, List.of("alice", "bob"), 2, 21.333, 30, 4);
        scene.send(new PoolShares(scene.now, "all", 64, List.of(group)).toMessage());

        assertThat(scene.staff().users(UserQuery.ALL, PAGE).items().get(0).shares())
                .containsExactly(new ShareSummary("all", "chem", true, 2, 64, 21.33, 30, 4));

        scene.pass(Duration.ofMinutes(3));
        assertThat(scene.staff().users(UserQuery.ALL, PAGE).items().get(0).shares())
                .isEmpty();
    }

    @Test
    void aFindingAboutLikeNodesShowsOnEachOfThem() {
        scene.node("n1", 1);
        scene.node("n2", 2);
        scene.find(Subject.ofNodeGroup("small"), "They count cores.");
        String key = GroupMember.TABLE + "/overuse/N1";
        scene.send(Json.message(Topic.ENGINE_STATE, key, new GroupMember("overuse", "N1", "small", null)));

        assertThat(scene.staff().heatMap()).extracting(NodeSummary::findings).containsExactly(1, 0);
        assertThat(scene.staff().node("n1", Period.ALL).orElseThrow().findings())
                .hasSize(1);

        scene.send(Message.tombstone(Topic.ENGINE_STATE, key));
        assertThat(scene.staff().heatMap()).extracting(NodeSummary::findings).containsExactly(0, 0);
    }

    @Test
    void aFindingAboutAGroupOfOneNamesItsNode() {
        scene.find(Subject.ofNodeGroup("small"), "They count cores.");
        List<String> described = new ArrayList<>();

        for (String node : List.of("n1", "n2")) {
            GroupMember member = new GroupMember("overuse", node, "small", null);
            scene.send(Json.message(Topic.ENGINE_STATE, GroupMember.TABLE + "/overuse/" + node, member));
            scene.staff()
                    .findings(PAGE)
                    .items()
                    .forEach(found -> described.add(found.subject().describe()));
        }

        assertThat(described).containsExactly("n1", "nodes (small)");
    }

    @Test
    void aClusterTooLargeForTheHeapIsCutShortAndTheStatusSaysSo() {
        Scene small = new Scene(new MemoryShelf(), new Limits(2, 10, 10));
        Stream.of("1", "2", "3").forEach(id -> small.job(id, "alice", QUEUED, 1));

        assertThat(small.staff().jobs(JobQuery.ALL, PAGE).total()).isEqualTo(2);
        assertThat(small.staff().status().stages().get(0).detail()).contains("left out", "-Xmx");
    }
}
