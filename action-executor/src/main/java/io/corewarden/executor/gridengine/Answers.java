package io.corewarden.executor.gridengine;

import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers that change seldom, kept so that each poll need not ask again. For the polling thread alone. */
final class Answers {

    private static final Duration KEPT = Duration.ofSeconds(20);

    private record Answer(String text, Instant asked) {}

    private final Client client;
    private final Clock clock;
    private final Map<List<String>, Answer> answers = new HashMap<>();

    Answers(Client client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    void forgetOld() {
        Instant oldest = clock.instant().minus(KEPT);
        answers.values().removeIf(answer -> answer.asked().isBefore(oldest));
    }

    boolean knows(List<String> argv) {
        return answers.containsKey(argv);
    }

    /** Empty where the command objects to the question, which is how these commands say "none". */
    String to(List<String> argv) throws SchedulerException {
        Answer answer = answers.get(argv);
        if (answer == null) {
            Result result = client.run(argv);
            if (result.exitCode() != 0 && Client.said(result).contains("qmaster")) {
                throw new SchedulerException(argv.get(0) + " failed: " + Client.said(result));
            }
            answer = new Answer(result.exitCode() == 0 ? shared(result.out()) : "", clock.instant());
            answers.put(argv, answer);
        }
        return answer.text();
    }

    /** Most users are offered the same thousands of queue instances. */
    private String shared(String text) {
        return answers.values().stream()
                .map(Answer::text)
                .filter(text::equals)
                .findFirst()
                .orElse(text);
    }

    /** One line's value from what qconf shows. */
    Optional<String> setting(String key, String... argv) throws SchedulerException {
        return to(List.of(argv))
                .lines()
                .filter(line -> line.startsWith(key + " "))
                .map(line -> line.substring(key.length()).strip())
                .findFirst();
    }
}
