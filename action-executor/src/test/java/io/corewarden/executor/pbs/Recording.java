package io.corewarden.executor.pbs;

import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a real PBS answered in one test, exit codes included, to be played back where there is none.
 *
 * <p>The commands that change something must come again exactly, and in their order. Between two of them, a command that
 * only reads gets its recorded answers in turn, and then the last one again, so the number of looks is free.
 *
 * <pre>
 * $ a command that reads     ! a command that changes
 * | a line of its output     * a line of its complaints     = its exit code, and how often it answered so
 * </pre>
 */
final class Recording {

    interface Call {
        Result make() throws SchedulerException;
    }

    private static final class Answer {
        private final String command;
        private final Result result;
        private int times;

        Answer(String command, Result result, int times) {
            this.command = command;
            this.result = result;
            this.times = times;
        }
    }

    private final List<Answer> answers = new ArrayList<>();
    private final Map<String, Answer> latest = new HashMap<>();
    private final boolean live;
    private int sinceChange;

    private Recording(boolean live) {
        this.live = live;
    }

    static Recording start() {
        return new Recording(true);
    }

    static Recording load(Path file) throws IOException {
        Recording recording = new Recording(false);
        String command = "";
        StringBuilder out = new StringBuilder();
        StringBuilder err = new StringBuilder();
        for (String line : Files.readAllLines(file)) {
            String rest = line.substring(Math.min(2, line.length()));
            switch (line.charAt(0)) {
                case '|' -> out.append(rest).append('\n');
                case '*' -> err.append(rest).append('\n');
                case '=' -> {
                    String[] figures = rest.split(" x", -1);
                    Result result = new Result(Integer.parseInt(figures[0]), out.toString(), err.toString());
                    recording.answers.add(new Answer(command, result, Integer.parseInt(figures[1])));
                    out.setLength(0);
                    err.setLength(0);
                }
                default -> command = line;
            }
        }
        return recording;
    }

    /** With the lab's own directory left out of every path. */
    void save(Path file, Path lab) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(
                file,
                answers.stream()
                        .map(answer -> answer.command + "\n" + marked("|", answer.result.out())
                                + marked("*", answer.result.err()) + "= " + answer.result.exitCode() + " x"
                                + answer.times + "\n")
                        .collect(Collectors.joining())
                        .replace(lab.toString(), ""));
    }

    boolean isLive() {
        return live;
    }

    Result answer(boolean changes, String words, Call call) throws SchedulerException {
        String command = (changes ? "! " : "$ ") + words.replace("\n", "\\n");
        if (changes) {
            latest.clear();
        }
        if (live) {
            return note(command, call.make(), changes);
        }
        Answer answer = changes ? nextChange(command) : nextLook(command);
        if (answer == null) {
            throw new AssertionError("The recording does not have this here: " + command
                    + "\nIf the adapter is right, record it anew: run PbsContractIT with -Dpbs.record=true");
        }
        return answer.result;
    }

    private Result note(String command, Result result, boolean changes) {
        Answer before = latest.get(command);
        if (before != null && before.result.equals(result)) {
            before.times++;
        } else {
            answers.add(new Answer(command, result, 1));
            if (!changes) {
                latest.put(command, answers.get(answers.size() - 1));
            }
        }
        return result;
    }

    private @Nullable Answer nextChange(String command) {
        int next = endOfLooks();
        if (next == answers.size() || !answers.get(next).command.equals(command)) {
            return null;
        }
        sinceChange = next + 1;
        return answers.get(next);
    }

    private @Nullable Answer nextLook(String command) {
        Answer last = null;
        for (Answer answer : answers.subList(sinceChange, endOfLooks())) {
            if (answer.command.equals(command)) {
                last = answer;
                if (answer.times-- > 0) {
                    break;
                }
            }
        }
        return last;
    }

    private int endOfLooks() {
        int end = sinceChange;
        while (end < answers.size() && answers.get(end).command.startsWith("$")) {
            end++;
        }
        return end;
    }

    private static String marked(String mark, String text) {
        return text.lines()
                .map(line -> (mark + " " + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }
}
