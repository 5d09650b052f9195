package io.corewarden.console.model;

import static io.corewarden.bus.decision.Action.NOTIFY;
import static io.corewarden.bus.decision.Action.SUSPEND;
import static io.corewarden.bus.decision.Mode.ENFORCE;
import static io.corewarden.bus.decision.Mode.OBSERVE;
import static io.corewarden.bus.decision.Outcome.Status.APPLIED;
import static io.corewarden.bus.decision.Outcome.Status.SKIPPED;
import static io.corewarden.bus.state.JobState.RUNNING;
import static io.corewarden.console.model.Scene.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.corewarden.bus.Topic;
import io.corewarden.bus.decision.Decision;
import io.corewarden.bus.decision.Subject;
import io.corewarden.bus.share.PoolShares;
import io.corewarden.bus.usage.JobUsage;
import io.corewarden.bus.usage.NodeUsage;
import io.corewarden.console.answer.DecisionSummary;
import io.corewarden.console.answer.Page;
import io.corewarden.console.answer.Result;
import io.corewarden.console.answer.RunUsage;
import io.corewarden.console.answer.Series;
import io.corewarden.console.answer.ShareHistory;
import io.corewarden.console.ask.DecisionQuery;
import io.corewarden.console.ask.Paging;
import io.corewarden.console.ask.Period;
import io.corewarden.console.ask.RefusedException;
import io.corewarden.console.index.DiskShelf;
import io.corewarden.console.live.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** On the real index. */
class HistoryTest {
    private static final Paging PAGE = Paging.first(50);
    private static final Subject ALICES = new Subject("1", "r1", "alice", "n1");

    @TempDir
    Path directory;

    private DiskShelf shelf;
    private Scene scene;

    @BeforeEach
    void open() {
        shelf = DiskShelf.open(directory);
        scene = new Scene(shelf, Limits.forHeap(1 << 20));
    }

    @AfterEach
    void close() {
        shelf.close();
    }

    private void restart() {
        Instant now = scene.now;
        close();
        open();
        scene.now = now;
    }

    private RunUsage usage() {
        return scene.staff().usage("1", null, Period.ALL, PAGE).orElseThrow();
    }

    @Test
    void anEndedJobKeepsItsPlotsAndProcessesOverARestart() {
        scene.job("1", "alice", RUNNING, 4, "n1", "n2");
        scene.measure("n1", run("1", "alice", 1, 1));
        scene.pass(Scene.WINDOW.multipliedBy(2));
        scene.measure("n1", run("1", "alice", 2, 2));
        scene.measure("n2", run("1", "alice", 2, 8));
        scene.gone("1");

        restart();

        assertThat(scene.staff().job("1").orElseThrow().job().name()).isEqualTo("alices-job");
        List<RunUsage.OnNode> nodes = usage().nodes().items();
        assertThat(nodes).extracting(RunUsage.OnNode::node).containsExactly("n2", "n1");
        assertThat(nodes.get(0).topProcesses())
                .extracting(NodeUsage.Program::name)
                .containsExactly("alices-program");
        assertThat(nodes.get(0).usage().lines().get("demand")).containsExactly(null, null, 8.0);
        assertThat(nodes.get(1).usage().lines().get("used")).containsExactly(1.0, null, 2.0);
    }

    @Test
    void aLongRunIsAveragedIntoFewPointsAndARepeatChangesNothing() {
        List<NodeUsage> windows = new ArrayList<>();
        for (int window = 0; window < 24 * 240; window++) {
            scene.pass(Scene.WINDOW);
            windows.add(scene.measure("n1", run("1", "alice", 1 + window % 2, 4)));
        }
        Series once = usage().nodes().items().get(0).usage();
        windows.subList(100, 300).forEach(window -> scene.send(window.toMessage()));

        assertThat(once.stepSeconds()).isEqualTo(300);
        assertThat(once.lines().get("used")).hasSize(288).containsOnly(1.5);
        assertThat(usage().nodes().items().get(0).usage()).isEqualTo(once);
    }

    @Test
    void usageIsForgottenWithItsTopicAndTheTotalOutlastsTheNodes() {
        scene.measure("n1", run("1", "alice", 2, 4));
        scene.send(new JobUsage("1", "r1", "alice", scene.now.minusSeconds(60), scene.now, 1, 1, 2, 2, 4, 120, 0)
                .toMessage());
        Instant measured = scene.now;
        scene.pass(Duration.ofDays(8));

        scene.past.dropBefore(Topic.NODE_USAGE, measured);
        assertThat(usage().nodes().items()).hasSize(1);

        scene.past.dropBefore(Topic.NODE_USAGE, scene.now);
        assertThat(usage().nodes().items()).isEmpty();
        assertThat(usage().total().lines().get("demand")).containsExactly(4.0);

        scene.past.dropBefore(Topic.JOB_USAGE, scene.now);
        assertThat(scene.staff().job("1")).isEmpty();
    }

    @Test
    void aNodeThatShrankShowsTheStepAgainstItsHardware() {
        scene.node("n1", 4);
        scene.pass(Scene.WINDOW);
        scene.measure("n1");
        scene.node("n1", 2);
        scene.pass(Scene.WINDOW);
        scene.measure("n1");

        Series usage = scene.staff()
                .node("N1", new Period(null, scene.now))
                .orElseThrow()
                .usage();

        assertThat(usage.lines().get("advertised")).containsExactly(4.0, 2.0);
        assertThat(usage.lines().get("threads")).containsExactly(4.0, 4.0);
    }

    @Test
    void sharesArePlottedFinelyOrOverWeeksAfterARestart() {
        for (int minute = 0; minute < 12 * 60; minute++) {
            PoolShares.Owner alice = new PoolShares.Owner("alice", false, List.of(), 1, 32, minute < 700 ? 60 : 40, 0);
            PoolShares.Owner bob = new PoolShares.Owner("bob", false, List.of(), 1, 32, 4, 0);
            scene.send(new PoolShares(scene.now, "all", 64, minute < 60 ? List.of(bob, alice) : List.of(alice))
                    .toMessage());
            scene.pass(Duration.ofMinutes(1));
        }
        restart();

        List<ShareHistory> hour = scene.staff()
                .shares(null, Period.startingAt(scene.now.minusSeconds(3600)), PAGE)
                .items();
        List<ShareHistory> ever = scene.staff().shares("all", Period.ALL, PAGE).items();

        assertThat(hour).extracting(ShareHistory::owner).containsExactly("alice");
        assertThat(hour.get(0).history().lines().get("held"))
                .startsWith(60.0)
                .endsWith(40.0)
                .doesNotContainNull();
        assertThat(ever).extracting(ShareHistory::owner).containsExactly("alice", "bob");
        assertThat(ever.get(1).history().lines().get("guarantee")).containsOnly(32.0, null);
    }

    @Test
    void outcomesJoinTheirDecisionInAnyOrderAndWhatWasDoneStaysDone() {
        scene.outcome("a", SUSPEND, ALICES, APPLIED);
        Decision first = scene.decide("a", SUSPEND, ENFORCE, ALICES, null);
        scene.decide("b", SUSPEND, ENFORCE, ALICES, null);
        scene.send(first.toMessage("lab"));
        scene.outcome("a", SUSPEND, ALICES, SKIPPED);
        assertThat(ids(DecisionQuery.ALL)).containsExactly("b", "a");
        assertThat(ids(with(Result.APPLIED))).containsExactly("a");

        scene.outcome("a/end", SUSPEND, ALICES, APPLIED);

        assertThat(ids(with(Result.APPLIED))).isEmpty();
        assertThat(ids(with(Result.ENDED))).containsExactly("a");
        assertThat(ids(with(Result.PENDING))).containsExactly("b");
    }

    @Test
    void decisionsAreFilteredPagedAndForgotten() {
        for (int minute = 0; minute < 6; minute++) {
            scene.decide("d" + minute, NOTIFY, minute % 2 == 0 ? OBSERVE : ENFORCE, ALICES, null);
            scene.outcome("d" + minute, NOTIFY, ALICES, APPLIED);
            scene.pass(Duration.ofMinutes(1));
        }
        Period middle = new Period(Scene.START.plusSeconds(60), Scene.START.plusSeconds(300));
        DecisionQuery query = new DecisionQuery(middle, "1", "alice", "N1", "overuse", "code", NOTIFY, ENFORCE, null);
        Page<DecisionSummary> first = scene.staff().decisions(query, Paging.first(1));
        Page<DecisionSummary> second = scene.staff().decisions(query, new Paging(1, first.next()));

        assertThat(Stream.concat(first.items().stream(), second.items().stream()))
                .extracting(DecisionSummary::id)
                .containsExactly("d3", "d1");
        assertThat(second.next()).isNull();

        scene.past.dropBefore(Topic.DECISIONS, Scene.START.plusSeconds(240));
        scene.past.dropBefore(Topic.OUTCOMES, scene.now);
        assertThat(scene.staff().decisions(with(Result.APPLIED), PAGE).items())
                .extracting(DecisionSummary::id, DecisionSummary::result)
                .containsExactly(tuple("d5", Result.APPLIED), tuple("d4", Result.APPLIED));
        assertThat(scene.staff().decision("d0")).isEmpty();
    }

    @Test
    void anIndexInUseIsRefusedAndADamagedOneIsBegunAnew() throws IOException {
        scene.decide("a", NOTIFY, OBSERVE, ALICES, null);
        assertThatThrownBy(() -> DiskShelf.open(directory))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("no other console");

        close();
        Files.writeString(directory.resolve("CURRENT"), "nonsense");
        open();

        assertThat(ids(DecisionQuery.ALL)).isEmpty();
    }

    @Test
    void anIndexThatLacksAFileIsBegunAnew() throws IOException {
        scene.decide("a", NOTIFY, OBSERVE, ALICES, null);
        close();
        Files.delete(
                directory.resolve(Files.readString(directory.resolve("CURRENT")).strip()));

        open();

        assertThat(ids(DecisionQuery.ALL)).isEmpty();
    }

    @Test
    void anIndexOfAnotherMakeIsBegunAnew() throws RocksDBException {
        scene.decide("a", NOTIFY, OBSERVE, ALICES, null);
        close();
        try (RocksDB other = RocksDB.open(directory.toString())) {
            other.createColumnFamily(new ColumnFamilyDescriptor(new byte[] {'x'}))
                    .close();
        }

        open();

        assertThat(ids(DecisionQuery.ALL)).isEmpty();
    }

    private static DecisionQuery with(Result result) {
        return new DecisionQuery(Period.ALL, null, null, null, null, null, null, null, result);
    }

    private List<String> ids(DecisionQuery query) {
        return scene.staff().decisions(query, PAGE).items().stream()
                .map(DecisionSummary::id)
                .toList();
    }
}
