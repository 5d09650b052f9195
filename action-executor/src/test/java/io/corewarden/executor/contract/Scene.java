package io.corewarden.executor.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corewarden.bus.state.JobState;
import io.corewarden.executor.scheduler.Listing;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A few jobs made from a seed, and the worst that their owners could write: pieces of the scheduler's own listing that
 * tell of the same jobs with other owners, states and CPUs, among separators and bytes that are no text.
 */
public final class Scene {

    /** Run more with {@code -Dseeds=100000}. */
    private static final int SEEDS = Integer.getInteger("seeds", 200);

    private static final int JOBS = 4;
    private static final List<String> USERS = List.of("alice", "bob", "carol");
    private static final List<JobState> STATES =
            List.of(JobState.QUEUED, JobState.HELD, JobState.RUNNING, JobState.SUSPENDED);
    private static final List<String> SEPARATORS = List.of(
            "\n",
            "\n\n",
            "\r\n",
            "\r",
            "\n\t",
            "\t",
            " ",
            ",",
            "|",
            "=",
            "\"",
            "'",
            "\\",
            "\\n",
            "<",
            ">",
            "&",
            "]]>",
            "<!--",
            "{",
            "}",
            "\u0085",
            "\u00e2\u0080\u00a8",
            "\u00ef\u00bb\u00bf",
            "\u00e9",
            "\u00f0\u009f");

    public record Truth(int id, String user, JobState state, int cpus) {
        public boolean started() {
            return state == JobState.RUNNING || state == JobState.SUSPENDED;
        }

        String summary() {
            return id + " " + user + " " + state + " " + cpus;
        }
    }

    /** Prints one job as its scheduler would. Each character is one byte. */
    public interface Printer {
        String print(Truth job, Supplier<String> usersText);
    }

    public interface Reader {
        Listing read(Scene scene) throws Exception;
    }

    private final Random random;
    private final List<Truth> jobs;

    private Scene(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        jobs = IntStream.rangeClosed(1, JOBS).mapToObj(this::job).toList();
    }

    /** Checks that whatever is written, exactly the true jobs are read. A failure names its seed. */
    public static void assertUnforgeable(Reader reader) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Scene scene = new Scene(seed);
            Listing listing;
            try {
                listing = reader.read(scene);
            } catch (Exception e) {
                throw new AssertionError("seed " + seed, e);
            }
            assertThat(listing.jobs())
                    .as("seed %d, with the problems %s", seed, listing.problems())
                    .map(job -> job.id().replace(".head", "") + " " + job.user() + " " + job.state() + " " + job.cpus())
                    .containsExactlyInAnyOrderElementsOf(
                            scene.jobs.stream().map(Truth::summary).toList());
        }
    }

    public List<Truth> jobs() {
        return jobs;
    }

    /** All the jobs, with hostile text wherever the printer asks for a user's. */
    public String print(Printer printer, String between) {
        return jobs.stream()
                .map(job -> printer.print(job, () -> hostile(fake -> printer.print(fake, () -> "x"))))
                .collect(Collectors.joining(between));
    }

    public String hostile(Function<Truth, String> lookalike) {
        StringBuilder text = new StringBuilder();
        for (int pieces = 1 + random.nextInt(5); pieces > 0; pieces--) {
            String fake = lookalike.apply(job(1 + random.nextInt(JOBS + 1)));
            List<String> lines = fake.lines().toList();
            int from = random.nextInt(fake.length());
            int line = random.nextInt(lines.size());
            switch (random.nextInt(7)) {
                case 0 -> text.append("\n\n").append(fake);
                case 1 -> text.append(fake, from, from + random.nextInt(fake.length() - from));
                case 2, 3 -> text.append('\n').append(lines.get(line)).append('\n');
                case 4 -> text.append((char) (1 + random.nextInt(255)));
                default -> text.append(pick(SEPARATORS));
            }
        }
        return text.toString();
    }

    /** What a reader gets of these bytes. */
    public static String decoded(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Truth job(int id) {
        return new Truth(id, pick(USERS), pick(STATES), 2 + random.nextInt(7));
    }
}
