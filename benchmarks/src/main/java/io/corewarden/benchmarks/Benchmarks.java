package io.corewarden.benchmarks;

import java.util.List;
import java.util.Optional;

/** Every benchmark, in the order of the table. */
final class Benchmarks {

    static final List<Benchmark> ALL = List.of();

    private Benchmarks() {}

    static Optional<Benchmark> named(String name) {
        return ALL.stream().filter(benchmark -> benchmark.name().equals(name)).findFirst();
    }
}
