package io.corewarden.benchmarks;

import io.corewarden.benchmarks.pipeline.AggregatorRate;
import io.corewarden.benchmarks.pipeline.SecondAggregator;
import io.corewarden.benchmarks.pipeline.SmallSite;
import io.corewarden.benchmarks.pipeline.WholeServer;
import java.util.List;
import java.util.Optional;

/** Every benchmark, in the order of the table. */
final class Benchmarks {

    static final List<Benchmark> ALL =
            List.of(new AggregatorRate(), new SecondAggregator(), new WholeServer(), new SmallSite());

    private Benchmarks() {}

    static Optional<Benchmark> named(String name) {
        return ALL.stream().filter(benchmark -> benchmark.name().equals(name)).findFirst();
    }
}
