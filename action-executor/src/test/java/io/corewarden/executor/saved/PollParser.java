package io.corewarden.executor.saved;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.corewarden.bus.state.Job;
import io.corewarden.executor.command.Commands;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.RefusedException;
import io.corewarden.executor.scheduler.Scheduler;
import io.corewarden.executor.scheduler.SchedulerException;
import io.corewarden.testing.fuzz.Parser;
import java.util.function.Function;

/**
 * Fuzzes all that an adapter reads from its scheduler. An input is a transcript: a line of {@code $ } and the start of a
 * command, then what that command prints, and so on. Nothing is run.
 */
public final class PollParser {

    private PollParser() {}

    public static Parser of(String name, Function<Commands, Scheduler> adapter, String example) {
        return Parser.ofBytes(name + " poll", bytes -> {
                    String transcript = new String(bytes, ISO_8859_1);
                    Listing listing = readAll(adapter.apply(answering(transcript)));
                    if (transcript.equals(example)
                            && (listing.jobs().isEmpty() || !listing.problems().isEmpty())) {
                        throw new AssertionError("the example is not read whole: " + listing);
                    }
                })
                .refusingWith(SchedulerException.class, RefusedException.class)
                .from(example);
    }

    private static Listing readAll(Scheduler scheduler) throws Exception {
        Listing listing = scheduler.poll();
        ListingParser.requirePublishable(listing);
        for (Job job : listing.jobs().stream().limit(1).toList()) {
            scheduler.findJob(job.id());
        }
        scheduler.marked();
        scheduler.lender().orElseThrow().marked();
        return listing;
    }

    /** The first start that fits gives the answer. Any other command prints nothing. */
    private static Commands answering(String transcript) {
        String[] answers = transcript.split("(?m)^\\$ ", -1);
        return (argv, environment) -> {
            String command = String.join(" ", argv);
            for (String answer : answers) {
                int end = answer.indexOf('\n');
                if (end > 0 && command.startsWith(answer.substring(0, end))) {
                    return new Commands.Result(0, answer.substring(end + 1), "");
                }
            }
            return new Commands.Result(0, "", "");
        };
    }
}
