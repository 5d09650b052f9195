package io.corewarden.server.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corewarden.testing.NeedsPbs;
import io.corewarden.testing.PbsLab;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The agent beside a real MoM, with no cgroups hook. */
@NeedsPbs
class AgentOnPbsIT {

    /** Each child hides in another way. The last has left nothing but its uid, and must not be guessed at. */
    private static final String HIDE_AND_SEEK = "env -i /bin/sleep 600 & PBS_JOBID=7.head sleep 600 &"
            + " setsid env -i /bin/sleep 600 & (env -i /bin/sleep 600 &); (setsid sleep 600 &);"
            + " (setsid env -i /bin/sleep 600 &); " + System.getenv("PBS_EXEC")
            + "/bin/pbsdsh -n 1 -- /usr/bin/env -i /bin/sh -c"
            + " \"echo >$HOME/up; exec /bin/sleep 600\" & wait";

    @Test
    void aJobsProcessesAreNamedOnEachHostHoweverTheyHide() throws Exception {
        try (PbsLab lab = PbsLab.up(2, 4)) {
            String job = lab.qsub("alice", HIDE_AND_SEEK, "-l", "select=1:host=node01+1:host=node02");
            String array = lab.qsub("bob", "exec env -i /bin/sleep 600", "-J", "1-2", "-l", "select=1:host=node02");
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Files.exists(lab.home("alice").resolve("up")));
            lab.awaitState(array.replace("[]", "[1]"), "R42");
            lab.awaitState(array.replace("[]", "[2]"), "R42");
            String number = job.replace(".head", "");
            String tasks = array.replace("[].head", "");

            // The script's shell, the shell that feeds it, pbsdsh and five of the six.
            assertThat(claims(lab, "node01"))
                    .hasSize(2)
                    .contains("null alice none 1")
                    .anyMatch(claim -> claim.matches(number + " alice session ([7-9])"));
            assertThat(claims(lab, "node02"))
                    .map(claim -> claim.replaceFirst(" \\d+$", ""))
                    .containsExactlyInAnyOrder(
                            number + " alice session", tasks + "[1] bob session", tasks + "[2] bob session");
        }
    }

    private static List<String> claims(PbsLab lab, String host) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        String output = lab.run(
                        host,
                        "root",
                        java,
                        "-cp",
                        classPath,
                        "io.corewarden.agent.Main",
                        "--json",
                        "--samples=1",
                        "--interval=1s")
                .output();
        JsonNode sample = new ObjectMapper().readTree(output.substring(output.indexOf("{\"node\"")));
        List<String> claims = new ArrayList<>();
        for (JsonNode claim : sample.get("claims")) {
            if (List.of("alice", "bob").contains(claim.get("user").asText())) {
                claims.add(claim.get("job").asText() + " " + claim.get("user").asText() + " "
                        + claim.get("evidence").asText() + " " + claim.get("processes"));
            }
        }
        return claims;
    }
}
