package io.corewarden.executor.pbs;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.contract.Scene;
import io.corewarden.executor.contract.Scene.Truth;
import io.corewarden.executor.saved.SavedFile;
import io.corewarden.executor.saved.UnreadableListingException;
import io.corewarden.executor.scheduler.Listing;
import io.corewarden.executor.scheduler.SchedulerException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** No text that a user controls changes any job's owner, state or CPUs. */
class PbsForgeryTest {

    private static final String TIME = "Fri Dec 25 11:48:03 2026";
    private static final int COLUMNS = 78;

    @Test
    void inAPoll() {
        Scene.assertUnforgeable(scene -> poll(listing(scene, PbsForgeryTest::wide), true));
    }

    @Test
    void inAPollOfAReleaseThatCanOnlyFold() {
        Scene.assertUnforgeable(scene -> poll(listing(scene, PbsForgeryTest::folded), false));
    }

    @Test
    void inASavedWideListing() {
        Scene.assertUnforgeable(scene -> saved(listing(scene, PbsForgeryTest::wide)));
    }

    @Test
    void inASavedFoldedListingWhereLineFeedsAreKept() {
        Scene.assertUnforgeable(scene -> saved(listing(scene, PbsForgeryTest::folded)));
    }

    private static Listing poll(String jobs, boolean hasWide) throws SchedulerException {
        Commands server = (argv, environment) -> {
            if (argv.contains("-w") && !hasWide) {
                return new Result(2, "", "qstat: conflicting options.");
            }
            String out = switch (argv.get(1)) {
                case "-f" -> jobs;
                case "-Bf" -> "Server: head\n    query_other_jobs = True\n\n";
                case "-Qf" -> "Queue: workq\n    queue_type = Execution\n\n";
                case "-av" -> "n1\n     Mom = n1\n     state = free\n     resources_available.ncpus = 64\n\n";
                default -> "users\n";
            };
            return new Result(0, out, "");
        };
        return new PbsScheduler(server, new PbsSettings(null, null), Map.of()).poll();
    }

    private static Listing saved(String bytes) throws UnreadableListingException {
        return new PbsListings().read(List.of(new SavedFile("jobs", Scene.decoded(bytes))));
    }

    private static String listing(Scene scene, BinaryOperator<String> line) {
        return scene.print((job, text) -> stanza(job, text, line), "");
    }

    private static String stanza(Truth job, Supplier<String> text, BinaryOperator<String> line) {
        Map<String, String> values = new LinkedHashMap<>();
        values.put("Job_Name", "j");
        values.put("Job_Owner", job.user() + "@head");
        values.put("job_state", job.state().name().substring(0, 1));
        values.put("queue", "workq");
        values.put("server", "head");
        values.put("Account_Name", text.get());
        values.put("Checkpoint", "u");
        values.put("ctime", TIME);
        values.put("Error_Path", "head:/dev/null");
        if (job.started()) {
            values.put("exec_host", "n1/0*" + job.cpus());
            values.put("exec_vnode", "(n1:ncpus=" + job.cpus() + ")");
        }
        values.put("Hold_Types", job.state().name().equals("HELD") ? "u" : "n");
        values.put("Join_Path", "n");
        values.put("Keep_Files", "n");
        values.put("Mail_Points", "a");
        values.put("Mail_Users", text.get());
        values.put("mtime", TIME);
        values.put("Output_Path", "head:/dev/null");
        values.put("Priority", "0");
        values.put("qtime", TIME);
        values.put("Rerunable", "True");
        values.put("Resource_List.ncpus", "" + job.cpus());
        values.put("Resource_List.nodect", "1");
        values.put("Resource_List.place", "pack");
        values.put("Resource_List.select", "1:ncpus=" + job.cpus());
        values.put("Resource_List.software", text.get());
        if (job.started()) {
            values.put("stime", TIME);
        }
        values.put(
                "substate",
                switch (job.state()) {
                    case RUNNING -> "42";
                    case SUSPENDED -> "43";
                    case HELD -> "20";
                    default -> "10";
                });
        values.put("Variable_List", "PBS_O_HOME=/home/x,X=" + text.get());
        values.put("etime", TIME);
        values.put("run_count", "1");
        values.put("Submit_arguments", "-- /bin/echo " + text.get());
        values.put("project", text.get());
        values.put("Submit_Host", "head");
        return values.entrySet().stream()
                .map(each -> "    " + each.getKey() + " = " + line.apply(each.getKey(), each.getValue()) + "\n")
                .collect(Collectors.joining("", "Job Id: " + job.id() + ".head\n", "\n"));
    }

    /** {@code qstat -f -w} spells out line feeds, and leaves a resource's other control characters as they are. */
    private static String wide(String name, String value) {
        String oneLine = value.replace("\n", "\\n").replace("\f", "\\f");
        return name.contains(".") ? oneLine : carets(oneLine);
    }

    /** {@code qstat -f} folds at commas where it can. Its count of columns goes on over a value's own line feeds. */
    private static String folded(String name, String value) {
        StringBuilder text = new StringBuilder();
        int column = name.length() + 7;
        for (String part : value.split(",", -1)) {
            if (part.isEmpty()) {
                continue;
            }
            boolean fits = column + part.length() < COLUMNS;
            if (!text.isEmpty()) {
                text.append(fits ? "," : ",\n\t");
                column = fits ? column : 9;
            }
            for (int i = 0; i < part.length(); i++) {
                text.append(carets(part.substring(i, i + 1)));
                if (++column > COLUMNS) {
                    text.append("\n\t");
                    column = 8;
                }
            }
        }
        return text.toString();
    }

    private static String carets(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' && c != '\n' && c != '\t') {
                shown.append('^').append((char) (c + '@'));
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }
}
