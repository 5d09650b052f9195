package io.corewarden.executor.gridengine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.command.Commands.Streamed;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.SchedulerException;
import java.io.ByteArrayOutputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Grid Engine's commands, and what their exit codes and complaints mean. Complaints come on either stream. */
final class Client {

    /** Answers from the qmaster itself, some of which come with exit code 0. */
    private static final Pattern REFUSED = Pattern.compile("no permission|must be |privileges|"
            + "not rerunable|not restartable|can not be applied|jsv_allowed_mod|^denied|^rejected");

    private static final Pattern GONE = Pattern.compile("invalid queue or job|job \\S+ does not exist");

    private static final int COMPLAINT_BYTES = 2_000;

    private final Commands commands;
    private final @Nullable Path binDirectory;
    private final Map<String, String> environment = new HashMap<>();

    /** Of {@code inherited} only what finds Grid Engine is passed on. */
    Client(Commands commands, GridEngineSettings settings, Map<String, String> inherited) {
        this.commands = commands;
        this.binDirectory = settings.binDirectory();
        for (String name : List.of("PATH", "SGE_ROOT", "SGE_CELL", "SGE_QMASTER_PORT", "SGE_EXECD_PORT")) {
            Optional.ofNullable(inherited.get(name)).ifPresent(value -> environment.put(name, value));
        }
        Optional.ofNullable(settings.root()).ifPresent(root -> environment.put("SGE_ROOT", root.toString()));
        Optional.ofNullable(settings.cell()).ifPresent(cell -> environment.put("SGE_CELL", cell));
        // Times are listed in the client's zone, with no offset.
        environment.putAll(Map.of("LC_ALL", "C", "TZ", "UTC", "SGE_SINGLE_LINE", "1"));
    }

    /** A command that only reads. */
    String read(String... argv) throws SchedulerException {
        Result result = run(List.of(argv));
        if (result.exitCode() != 0) {
            throw new SchedulerException(complaint(List.of(argv), result));
        }
        return result.out();
    }

    /** A command that only reads, and whose XML is parsed as it comes. */
    <T> T read(XmlReader.Parser<T> parser, String... argv) throws SchedulerException {
        List<String> words = new ArrayList<>(List.of(argv));
        words.set(0, program(argv[0]));
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        Streamed<T> result = commands.stream(words, environment, out -> {
            byte[] first = out.readNBytes(COMPLAINT_BYTES);
            head.write(first);
            PushbackInputStream whole = new PushbackInputStream(out, COMPLAINT_BYTES);
            whole.unread(first);
            return parser.parse(new XmlReader(whole));
        });
        if (result.exitCode() != 0) {
            throw new SchedulerException(
                    complaint(List.of(argv), new Result(result.exitCode(), head.toString(UTF_8), result.err())));
        }
        return result.value();
    }

    /** A command that reads a list, and that fails with the words {@code none} when the list is empty. */
    String readList(String none, String... argv) throws SchedulerException {
        Result result = run(List.of(argv));
        if (result.exitCode() != 0 && !said(result).contains(none)) {
            throw new SchedulerException(complaint(List.of(argv), result));
        }
        return result.exitCode() == 0 ? result.out() : "";
    }

    /** A command that changes something. A job that has gone needs no change. */
    void change(String... argv) throws SchedulerException {
        requireDone(List.of(argv), run(List.of(argv)));
    }

    private static void requireDone(List<String> argv, Result result) throws SchedulerException {
        String said = said(result);
        if (GONE.matcher(said).find()) {
            return;
        }
        if (REFUSED.matcher(said).find()) {
            throw new RefusedException(argv.get(0) + " " + argv.get(1) + " was refused: " + said);
        }
        if (result.exitCode() != 0) {
            throw new SchedulerException(complaint(argv, result));
        }
    }

    /** {@code qconf OPTION FILE [NAME]}, for what qconf takes only from a file. */
    void load(String option, String text, String... name) throws SchedulerException {
        Result result = commands.runWithFile(List.of(program("qconf"), option), text, List.of(name), environment);
        requireDone(List.of("qconf", option), result);
    }

    /** What {@code qconf -se}, {@code -sq} and their like show: a key and its value on each line. */
    Map<String, String> show(String... arguments) throws SchedulerException {
        List<String> argv = new ArrayList<>(List.of("qconf"));
        argv.addAll(List.of(arguments));
        Map<String, String> values = new HashMap<>();
        unwrapped(read(argv.toArray(String[]::new))).lines().forEach(line -> {
            String[] parts = line.strip().split("\\s+", 2);
            values.put(parts[0], parts.length == 2 ? parts[1] : "");
        });
        return values;
    }

    Result run(List<String> argv) throws SchedulerException {
        List<String> words = new ArrayList<>(argv);
        words.set(0, program(argv.get(0)));
        return commands.run(words, environment);
    }

    /** As it is started. */
    String program(String name) {
        return binDirectory == null ? name : binDirectory.resolve(name).toString();
    }

    /** For the releases that wrap lines in spite of SGE_SINGLE_LINE. */
    static String unwrapped(String text) {
        return text.replaceAll(", ?\\\\\n\\s*", ",").replaceAll(" ?\\\\\n\\s*", " ");
    }

    static String said(Result result) {
        return String.join(
                "; ",
                (result.err() + "\n" + result.out()).strip().lines().limit(8).toList());
    }

    private static String complaint(List<String> argv, Result result) {
        return argv.get(0) + " " + argv.get(1) + " failed with exit code " + result.exitCode() + ": " + said(result);
    }
}
