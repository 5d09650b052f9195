package io.corewarden.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Utils;

/** One benchmark in a new JVM, so that none inherits another's heap or compiled code. */
public final class Fork {

    enum Result {
        MET,
        FAILED,
        MISSED
    }

    private static final int MISSED_STATUS = 2;

    private Fork() {}

    static Result run(Benchmark benchmark, boolean brief) throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(benchmark.jvmOptions());
        if (brief) {
            // The optimising compiler would cost more than the whole of a brief run.
            options.add("-XX:TieredStopAtLevel=1");
        }
        List<String> command = new ArrayList<>(benchmark.commandPrefix());
        command.addAll(java(options, Fork.class, benchmark.name(), String.valueOf(brief)));
        Process process = new ProcessBuilder(command).inheritIO().start();
        int status = process.waitFor();
        return status == 0 ? Result.MET : status == MISSED_STATUS ? Result.MISSED : Result.FAILED;
    }

    /** The command that runs a class of the benchmarks in another JVM. */
    public static List<String> java(List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith("corewarden."))
                .forEach(key -> command.add("-D" + key + "=" + System.getProperty(key)));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    public static void main(String[] arguments) throws IOException {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        Benchmark benchmark = Benchmarks.named(arguments[0]).orElseThrow();
        Path scratch = Files.createTempDirectory("corewarden-" + benchmark.name() + "-");
        Path checkout = Path.of(System.getProperty("corewarden.root"));
        Bench bench = new Bench(Boolean.parseBoolean(arguments[1]), checkout, scratch, System.out);
        try {
            benchmark.run(bench);
        } catch (Exception | Error e) {
            e.printStackTrace();
            System.err.println("Its files and logs are kept in " + scratch);
            System.exit(1);
        }
        Utils.delete(scratch.toFile());
        System.exit(bench.hasMissed() ? MISSED_STATUS : 0);
    }
}
