package io.corewarden.executor.pbs;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.command.Commands.Streamed;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PBS's commands, and what their exit codes and complaints mean. */
final class Client {
    /** The words, since qrun exits with 2 whatever happened. */
    private static final Pattern GONE = Pattern.compile("Unknown Job Id|Job has finished");

    /** The server's own answers. After any other failure the command may yet take effect. */
    private static final Pattern REFUSED = Pattern.compile("Unauthorized Request|insufficient permission"
            + "|Request invalid for state|Invalid request|not rerunnable|can not be resumed|Unknown node"
            + "|Illegal attribute or resource value|Resource temporarily unavailable|Syntax error");

    private static final String RIGHTS =
            ". This account must be a PBS operator: qmgr -c 'set server operators += ACCOUNT@HOST'";

    private final Commands commands;
    private final @Nullable Path binDirectory;
    private final Map<String, String> environment = new HashMap<>();

    /** Reads a listing as it comes. */
    @FunctionalInterface
    interface Parser<T> {
        T parse(Lines lines) throws IOException, SchedulerException;
    }

    /** Of {@code inherited} only what finds PBS is passed on. */
    Client(Commands commands, PbsSettings settings, Map<String, String> inherited) {
        this.commands = commands;
        this.binDirectory = settings.binDirectory();
        for (String name : List.of("PATH", "PBS_CONF_FILE", "PBS_SERVER", "PBS_DEFAULT")) {
            Optional.ofNullable(inherited.get(name)).ifPresent(value -> environment.put(name, value));
        }
        Optional.ofNullable(settings.conf()).ifPresent(conf -> environment.put("PBS_CONF_FILE", conf.toString()));
        // Times are listed in the client's zone, with no offset.
        environment.putAll(Map.of("LC_ALL", "C", "TZ", "UTC"));
    }

    /**
     * A command that only reads. With the server down it prints what an empty cluster does, so its exit code counts
     * before its output.
     *
     * @param harmless whether a line of complaint leaves the listing whole
     */
    <T> T list(List<String> argv, Predicate<String> harmless, Parser<T> parser) throws SchedulerException {
        Streamed<T> result = commands.stream(located(argv), environment, out -> parser.parse(new Lines(out)));
        List<String> complaints =
                result.err().lines().filter(line -> !line.isBlank()).toList();
        if (result.exitCode() != 0
                && (complaints.isEmpty() || !complaints.stream().allMatch(harmless))) {
            throw new SchedulerException(failure(argv, result.exitCode(), result.err()));
        }
        try {
            return result.value();
        } catch (SchedulerException e) {
            throw new SchedulerException("The output of " + name(argv) + " cannot be read: " + e.getMessage(), e);
        }
    }

    /** A command that changes something. A job that has gone needs no change. */
    void change(String... words) throws SchedulerException {
        run(List.of(words), true);
    }

    /** As {@link #change}, but a job that has gone is a refusal. */
    void insist(String... words) throws SchedulerException {
        run(List.of(words), false);
    }

    private void run(List<String> argv, boolean goneIsDone) throws SchedulerException {
        Result result = commands.run(located(argv), environment);
        boolean gone = isAboutAJobThatHasGone(result.err());
        if (result.exitCode() == 0 || (gone && goneIsDone)) {
            return;
        }
        String failure = failure(argv, result.exitCode(), result.err());
        if (gone || REFUSED.matcher(result.err()).find()) {
            boolean rights =
                    result.err().contains("Unauthorized") || result.err().contains("permission");
            throw new RefusedException(rights ? failure + RIGHTS : failure);
        }
        throw new SchedulerException(failure);
    }

    /** One directive. The server carries out all of it or nothing. */
    void qmgr(String directive) throws SchedulerException {
        change("qmgr", "-c", directive);
    }

    /** A program of the system's, not of PBS's. */
    Result runOther(String... argv) throws SchedulerException {
        return commands.run(List.of(argv), environment);
    }

    String program(String name) {
        return binDirectory == null ? name : binDirectory.resolve(name).toString();
    }

    static boolean isAboutAJobThatHasGone(String complaint) {
        return GONE.matcher(complaint).find();
    }

    private List<String> located(List<String> argv) {
        List<String> words = new ArrayList<>(argv);
        words.set(0, program(argv.get(0)));
        return words;
    }

    private static String failure(List<String> argv, int exitCode, String err) {
        return name(argv) + " failed with exit code " + exitCode + ": "
                + String.join(
                        "; ", err.strip().lines().limit(4).map(String::strip).toList());
    }

    private static String name(List<String> argv) {
        return argv.get(1).startsWith("-") ? argv.get(0) + " " + argv.get(1) : argv.get(0);
    }
}
