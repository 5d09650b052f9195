package io.corewarden.executor.gridengine;

import io.corewarden.executor.command.Commands;
import io.corewarden.executor.command.Commands.Result;
import io.corewarden.executor.contract.Scene;
import io.corewarden.executor.contract.Scene.Truth;
import io.corewarden.executor.saved.SavedFile;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** No text that a user controls changes any job's owner, state or CPUs. */
class GridEngineForgeryTest {

    @Test
    void inAPoll() {
        Scene.assertUnforgeable(scene -> {
            Commands cell = (argv, environment) -> new Result(0, Scene.decoded(answer(scene, argv)), "");
            return new GridEngineScheduler(
                            new Client(cell, new GridEngineSettings(null, null, null), Map.of()), Clock.systemUTC())
                    .poll();
        });
    }

    @Test
    void inSavedXml() {
        Scene.assertUnforgeable(scene ->
                new SavedXml().read(List.of(new SavedFile("jobs", Scene.decoded(listing(scene))))));
    }

    private static String answer(Scene scene, List<String> argv) {
        if (argv.get(0).equals("qstat")) {
            return argv.contains("-j")
                    ? "<detailed_job_info>" + scene.print(GridEngineForgeryTest::detail, "") + "</detailed_job_info>"
                    : listing(scene);
        }
        return switch (argv.get(0)) {
            case "qhost" -> "<qhost/>";
            case "qquota" -> "<qquota_result/>";
            default -> argv.contains("-sc") ? "h_vmem h_vmem MEMORY <= YES YES 0 0\n" : "";
        };
    }

    private static String listing(Scene scene) {
        return "<?xml version='1.0'?>\n<job_info>\n" + scene.print(GridEngineForgeryTest::row, "") + "</job_info>\n";
    }

    private static String row(Truth job, Supplier<String> text) {
        String letters = switch (job.state()) {
            case RUNNING -> "r";
            case SUSPENDED -> "s";
            case HELD -> "hqw";
            default -> "qw";
        };
        return """
                <job_list state="pending">
                  <JB_job_number>%d</JB_job_number>
                  <JB_name>%s</JB_name>
                  <JB_owner>%s</JB_owner>
                  <state>%s</state>
                  <queue_name>%s</queue_name>
                  <slots>%d</slots>
                  <requested_pe name="%s">2</requested_pe>
                  <hard_request name="h_vmem" resource_contribution="0.000000">%s</hard_request>
                  <hard_req_queue>%s</hard_req_queue>
                </job_list>
                """.formatted(
                        job.id(),
                        escaped(text),
                        job.user(),
                        letters,
                        job.started() ? "all.q@node01" : "",
                        job.cpus(),
                        escaped(text),
                        escaped(text),
                        escaped(text));
    }

    private static String detail(Truth job, Supplier<String> text) {
        return """
                <element>
                  <JB_job_number>%d</JB_job_number>
                  <JB_owner>%s</JB_owner>
                  <JB_uid>1001</JB_uid>
                  <JB_account>%s</JB_account>
                  <JB_context><context_list><VA_value>%s</VA_value></context_list></JB_context>
                </element>
                """.formatted(job.id(), job.user(), escaped(text), escaped(text));
    }

    /** As Grid Engine does it: every other byte passes, and one entity is misspelt. */
    private static String escaped(Supplier<String> text) {
        return text.get()
                .replace("&", "&amp;")
                .replace("<", "%lt;")
                .replace(">", "&gt;")
                .replace("'", "&apos;")
                .replace("\"", "&quot;");
    }
}
