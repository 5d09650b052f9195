package io.corewarden.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "benchmarks/run",
        description = "Measures what Corewarden costs, and holds each figure to its target.",
        footer = "%nExit status: 0 if every target is met; 1 if one is missed, or a benchmark fails or cannot run.")
public final class Main implements Callable<Integer> {

    @Option(names = "--brief", description = "A few seconds of each, at a small size. The figures are not judged.")
    boolean brief;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Parameters(
            paramLabel = "NAME",
            converter = Names.class,
            completionCandidates = Names.class,
            description = "Which to run, if not all: ${COMPLETION-CANDIDATES}.")
    List<Benchmark> chosen = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println(Hardware.describe());
        List<String> troubles = new ArrayList<>();
        for (Benchmark benchmark : chosen.isEmpty() ? Benchmarks.ALL : chosen) {
            System.out.printf("%n%s%n", benchmark.name());
            List<String> lacks = benchmark.lacks();
            if (!lacks.isEmpty()) {
                troubles.add(benchmark.name() + " was not run. It needs " + String.join(", ", lacks) + ".");
                continue;
            }
            switch (Fork.run(benchmark, brief)) {
                case MET -> {}
                case MISSED -> troubles.add(benchmark.name() + " missed a target.");
                case FAILED -> troubles.add(benchmark.name() + " failed.");
            }
        }
        troubles.forEach(System.err::println);
        return troubles.isEmpty() ? 0 : 1;
    }

    static final class Names implements ITypeConverter<Benchmark>, Iterable<String> {

        @Override
        public Benchmark convert(String name) {
            return Benchmarks.named(name)
                    .orElseThrow(() -> new TypeConversionException(
                            "there is no benchmark " + name + ". Choose from: " + String.join(", ", this)));
        }

        @Override
        public Iterator<String> iterator() {
            return Benchmarks.ALL.stream().map(Benchmark::name).iterator();
        }
    }
}
