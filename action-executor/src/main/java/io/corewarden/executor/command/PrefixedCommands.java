package io.corewarden.executor.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corewarden.executor.scheduler.SchedulerException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs each program elsewhere, through a site's prefix such as {@code ssh head}. The prefix only ever starts {@code sh},
 * which reads the command from its input. So it does not matter whether the prefix hands its arguments to a shell, as
 * ssh does and sudo does not, nor to which shell.
 *
 * @param prefixEnvironment for the prefix itself, which may need HOME or an agent's socket
 */
public record PrefixedCommands(ChildProcesses local, List<String> prefix, Map<String, String> prefixEnvironment)
        implements Commands {

    /** What a login script may print before the program starts. */
    private static final int MAX_GREETING_BYTES = 64 << 10;

    public PrefixedCommands {
        prefix = List.copyOf(prefix);
        prefixEnvironment = Map.copyOf(prefixEnvironment);
    }

    @Override
    public Result run(List<String> argv, Map<String, String> environment) throws SchedulerException {
        return Result.of(stream(argv, environment, local::readText));
    }

    @Override
    public <T> Streamed<T> stream(List<String> argv, Map<String, String> environment, Reader<T> reader)
            throws SchedulerException {
        return carry(argv.get(0), new FarScript(environment, local.deadline()).words(argv), reader);
    }

    @Override
    public Result runWithFile(List<String> before, String text, List<String> after, Map<String, String> environment)
            throws SchedulerException {
        FarScript script = new FarScript(environment, local.deadline())
                .words(before)
                .file(text)
                .words(after);
        return Result.of(carry(before.get(0), script, local::readText));
    }

    private <T> Streamed<T> carry(String program, FarScript script, Reader<T> reader) throws SchedulerException {
        String mark = UUID.randomUUID().toString();
        String name = program + " (through " + prefix.get(0) + ")";
        List<String> argv = new ArrayList<>(prefix);
        argv.add("sh");
        Streamed<T> carried = local.stream(
                name, argv, prefixEnvironment, script.text(mark), out -> reader.read(afterGreeting(out, mark)));

        // Without its last line, neither the output nor the exit code is the program's own.
        Matcher frame = Pattern.compile("(?s)" + mark + "\n(.*)\n" + mark + " (\\d{1,3})\n")
                .matcher(carried.err());
        if (carried.exitCode() != 0 || !frame.find()) {
            List<String> said = carried.err()
                    .lines()
                    .filter(line -> !line.isBlank() && !line.contains(mark))
                    .toList();
            throw new SchedulerException(name + " did not come back: " + prefix.get(0) + " ended with exit code "
                    + carried.exitCode() + (said.isEmpty() ? "" : ", saying '" + said.get(said.size() - 1) + "'")
                    + ". Check that 'echo id | " + String.join(" ", argv) + "' works, with no terminal or password.");
        }
        return new Streamed<>(Integer.parseInt(frame.group(2)), frame.group(1), carried.made(), carried.complaint());
    }

    private static InputStream afterGreeting(InputStream out, String mark) throws IOException, SchedulerException {
        InputStream in = new BufferedInputStream(out);
        byte[] line = (mark + "\n").getBytes(UTF_8);
        int matched = 0;
        for (int count = 0; matched < line.length; count++) {
            int next = in.read();
            if (next < 0 || count > MAX_GREETING_BYTES) {
                throw new SchedulerException("The command prefix printed " + count + " bytes, and not the command's"
                        + " output. Keep the account's login scripts quiet.");
            }
            matched = next == line[matched] ? matched + 1 : next == line[0] ? 1 : 0;
        }
        return in;
    }
}
