package io.corewarden.executor.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.executor.FakeClock;
import io.corewarden.executor.Streams;
import io.corewarden.executor.command.ChildProcesses;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupsTest {

    private final List<List<String>> asked = new ArrayList<>();

    @Test
    void manyOwnersAreAskedForAtOnce() throws Exception {
        List<String> users =
                IntStream.range(0, 120).mapToObj(user -> "u" + user).toList();

        assertThat(groupsOf(users, (argv, environment) -> answer(argv)))
                .isEqualTo(users.stream().map(user -> "lab-of-" + user).toList());
        assertThat(asked).extracting(List::size).containsExactly(50, 50, 20);
    }

    @Test
    void anUnknownOwnerDoesNotGetTheNextOnesGroup() throws Exception {
        Commands real = new ChildProcesses(Duration.ofMinutes(1));

        assertThat(groupsOf(List.of("no-such-user", "root"), real)).containsExactly(null, "root");
    }

    @Test
    void anIdThatTakesOneOwnerIsAskedForEach() throws Exception {
        Commands old = (argv, environment) -> argv.size() > 4 ? new Result(1, "", "id: extra operand") : answer(argv);

        assertThat(groupsOf(List.of("a", "b"), old)).containsExactly("lab-of-a", "lab-of-b");
    }

    @Test
    void aDirectoryThatHangsCostsTwoDeadlinesHoweverManyOwnersThereAre() throws Exception {
        List<String> users =
                IntStream.range(0, 120).mapToObj(user -> "u" + user).toList();

        assertThat(groupsOf(users, (argv, environment) -> {
                    throw new SchedulerException("id gave no answer");
                }))
                .containsOnlyNulls();
        assertThat(asked).extracting(List::size).containsExactly(50, 1);
    }

    private static Result answer(List<String> argv) {
        return new Result(
                0, argv.stream().skip(3).map(user -> "lab-of-" + user + "\n").collect(Collectors.joining()), "");
    }

    /** As a poll finds them. */
    private List<String> groupsOf(List<String> users, Commands id) throws Exception {
        String recorded = new Canned().jobs.get("140.node01");
        String listing = IntStream.range(0, users.size())
                .mapToObj(job -> recorded.replace("Job Id: 140", "Job Id: " + (1000 + job))
                        .replace("Job_Owner = alice", "Job_Owner = " + users.get(job)))
                .collect(Collectors.joining("\n", "", "\n"));
        List<PbsJob> jobs = Qstat.read(new Lines(Streams.inPiecesOf(4096, listing.getBytes(StandardCharsets.UTF_8))))
                .jobs();
        Commands noted = (argv, environment) -> {
            asked.add(argv.subList(3, argv.size()));
            return id.run(argv, environment);
        };
        Groups groups = new Groups(new Client(noted, new PbsSettings(null, null), Map.of()), new FakeClock());
        groups.learn(jobs);
        return jobs.stream().map(groups::of).toList();
    }
}
