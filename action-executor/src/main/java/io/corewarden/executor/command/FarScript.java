package io.corewarden.executor.command;

import io.corewarden.executor.scheduler.SchedulerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One command as a POSIX shell script, in which each word stays one argument whatever it holds. */
final class FarScript {

    /**
     * The braces make a script that was cut short in transit a syntax error, and not a shorter command. The variables
     * are exported, since anybody could read them among env's arguments. Killing the prefix does not kill what it
     * started, so timeout does.
     */
    private static final String FRAME = """
            exec env -i PATH="$PATH" /bin/sh <<'END-%1$s'
            {
            file=
            %2$s
            echo %1$s; echo %1$s >&2
            timeout -s KILL %3$s %4$s </dev/null
            printf '\\n%1$s %%d\\n' $? >&2
            [ -z "$file" ] || rm -f "$file"
            }
            END-%1$s
            """;

    private final List<String> preparations = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final Duration deadline;

    /** The PATH is left out: it is of this machine, and the far side has its own. */
    FarScript(Map<String, String> environment, Duration deadline) {
        this.deadline = deadline;
        new TreeMap<>(environment).forEach((name, value) -> {
            if (!name.equals("PATH")) {
                preparations.add("export " + quoted(name + "=" + value));
            }
        });
    }

    FarScript words(List<String> more) {
        more.forEach(word -> words.add(quoted(word)));
        return this;
    }

    /** The next word is the path of a temporary file with this text. */
    FarScript file(String text) {
        preparations.add("file=$(mktemp) && printf %s " + quoted(text) + " >\"$file\" || exit");
        words.add("\"$file\"");
        return this;
    }

    /**
     * The mark opens both of the program's streams, and follows its complaints with its exit code. No word may be able
     * to guess it.
     */
    String text(String mark) throws SchedulerException {
        String text = FRAME.formatted(
                mark, String.join("\n", preparations), deadline.toSeconds() + 1, String.join(" ", words));
        if (text.indexOf('\0') >= 0) {
            throw new SchedulerException("A command was not run, since one of its words has a NUL character.");
        }
        return text;
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
