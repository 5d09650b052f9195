package io.corewarden.server.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corewarden.server.contract.Breaks.Party;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the schemas to their copies in {@code schemas/baseline}. */
class CompatibilityTest {

    private static final Path BASELINE = Schemas.DIRECTORY.resolve("baseline");
    private static final List<String> WRITTEN_BY_USERS = List.of("corewarden.schema.json", "proposal.schema.json");

    static List<String> baselines() throws IOException {
        return schemasIn(BASELINE);
    }

    private static List<String> schemasIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".schema.json"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> breaks(String file, JsonNode schema) {
        return Breaks.between(
                Schemas.read(BASELINE.resolve(file)),
                schema,
                WRITTEN_BY_USERS.contains(file) ? Party.WRITER : Party.READER);
    }

    @Test
    void everySchemaHasABaseline() throws IOException {
        assertThat(baselines()).isNotEmpty().isEqualTo(schemasIn(Schemas.DIRECTORY));
    }

    @ParameterizedTest
    @MethodSource("baselines")
    void noSchemaBreaksAProgramWrittenAgainstItsBaseline(String file) {
        assertThat(breaks(file, Schemas.named(file))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decision   | /properties                     | reason   |                     | $.reason: removed
            decision   | /definitions/subject/properties | run      |                     | $.loan.victims[].run: removed
            decision   | /properties/loan                | required | ["id"]              | $.loan: required was
            outcome    | /properties/time                | format   |                     | $.time: format was
            outcome    | /properties/detail              | type     | ["string", "null"]  | $.detail: type was
            job-usage  | /properties/nodes               | type     | "number"            | $.nodes: type was
            proposal   | /properties/subject/properties/job | maxLength | 9           | $.subject.job: maxLength was
            corewarden | /properties                     | data-dir |                     | $.data-dir: removed
            corewarden | /properties/scheduler           | enum     | ["slurm"]           | $.scheduler: enum was
            corewarden | /properties/bus                 | required | ["listen"]          | $.bus: required was not set
            corewarden | /properties/data-dir            | pattern  | "^/"                | $.data-dir: pattern was not set
            """)
    void aPlantedBreakIsCaught(String name, String place, String key, String value, String message) throws IOException {
        assertThat(planted(name, place, key, value)).anyMatch(found -> found.startsWith(message));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decision   | /properties           | urgency   | {"type": "string"}
            job-usage  | /properties/used      | type      | "integer"
            proposal   | /properties/subject/properties/job | maxLength | 999
            corewarden | /properties/scheduler | enum      | ["slurm", "pbs", "gridengine", "lsf"]
            corewarden | /properties           | colour    | {"type": "string"}
            """)
    void growthIsNoBreak(String name, String place, String key, String value) throws IOException {
        assertThat(planted(name, place, key, value)).isEmpty();
    }

    private static List<String> planted(String name, String place, String key, String value) throws IOException {
        String file = name + ".schema.json";
        JsonNode schema = Schemas.named(file).deepCopy();
        ObjectNode changed = (ObjectNode) schema.requiredAt(place);
        if (value == null) {
            changed.remove(key);
        } else {
            changed.set(key, Schemas.JSON.readTree(value));
        }
        return breaks(file, schema);
    }
}
