package io.corewarden.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A real Grid Engine cell, with the queue {@code all.q} and the parallel environment {@code smp}. */
public final class GridEngineLab extends Lab {

    private static final String CONFIGURATION = """
            qconf -sc; qconf -srqs
            for queue in $(qconf -sql); do qconf -sq $queue; done
            for host in global $(qconf -sel); do SGE_SINGLE_LINE=1 qconf -se $host | grep -Ev '^(load_values|processors)'; done
            """;

    private GridEngineLab(int hosts, int slots) throws IOException {
        super("gridengine-lab", hosts, slots, Map.of());
    }

    public static GridEngineLab up(int hosts, int slotsPerHost) throws IOException {
        return new GridEngineLab(hosts, slotsPerHost);
    }

    /** Submits a line of shell as a batch job, and gives the job's number. */
    public String qsub(String user, String script, String... options) {
        List<String> words = new ArrayList<>(List.of("qsub", "-terse", "-N", "job"));
        words.addAll(List.of(options));
        words.add(file(script + "\n").toString());
        return outputOf(user, words.toArray(String[]::new)).replaceFirst("\\..*", "");
    }

    /** Runs {@code qconf OPTION FILE} on a file with this text. */
    public void load(String option, String text) {
        admin("qconf", option, file(text).toString());
    }

    /** The state letters of each job, and of each array task as {@code 5.1}. */
    public Map<String, String> states() {
        Map<String, String> states = new LinkedHashMap<>();
        admin("qstat", "-u", "*", "-g", "d").lines().skip(2).forEach(line -> {
            List<String> words = List.of(line.strip().split("\\s+", -1));
            int columns = line.contains("@") ? 9 : 8;
            states.put(words.get(0) + (words.size() > columns ? "." + words.get(columns) : ""), words.get(4));
        });
        return states;
    }

    /** Empty letters mean that the job has gone. */
    public void awaitState(String job, String letters) {
        await("job " + job + " is '" + letters + "'")
                .atMost(PATIENCE)
                .until(() -> states().getOrDefault(job, ""), letters::equals);
    }

    /** The complexes, quotas, queues and hosts, without anything that ticks. */
    public String configuration() {
        return admin("sh", "-c", CONFIGURATION);
    }

    private Path file(String text) {
        try {
            Path file = Files.writeString(Files.createTempFile(directory(), "input-", ".txt"), text);
            if (!file.toFile().setReadable(true, false)) {
                throw new IOException("cannot let everybody read " + file);
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
