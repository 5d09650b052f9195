package io.corewarden.server.formats;

import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one release wrote, as {@link RecordReleaseIT} kept it. Once that release is out, its files never change. */
record Release(String version) {

    static final String MEASURED_NODE = "measured";
    static final String MEASURED_JOB = "4242";

    private static final Path FOLDER =
            Path.of(System.getProperty("corewarden.root"), "server/src/test/resources/releases");

    /**
     * What was so when its server stopped.
     *
     * @param records how many each topic held, by its short name
     * @param aliceCpuSeconds the last decayed total that was published for her
     */
    record Facts(
            Instant stopped,
            String endedJob,
            String suspendedJob,
            String loan,
            String borrower,
            String victim,
            double aliceCpuSeconds,
            Map<String, Integer> records) {}

    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(FOLDER)) {
            return folders.sorted()
                    .map(folder -> new Release(folder.getFileName().toString()))
                    .toList();
        }
    }

    Path folder() {
        return FOLDER.resolve(version);
    }

    /** The data directory as {@code data}, and beside it an agent's credential. */
    Path archive() {
        return folder().resolve("site.zip");
    }

    Path factsFile() {
        return folder().resolve("facts.json");
    }

    /** A real agent's samples, one to a line in hexadecimal. */
    Path samplesFile() {
        return folder().resolve("samples.txt");
    }

    Facts facts() throws IOException, UnreadableRecordException {
        return Json.read(Files.readAllBytes(factsFile()), Facts.class);
    }

    List<byte[]> samples() throws IOException {
        return Files.readAllLines(samplesFile()).stream()
                .map(HexFormat.of()::parseHex)
                .toList();
    }

    @Override
    public String toString() {
        return version;
    }
}
