package io.corewarden.benchmarks;

import io.corewarden.benchmarks.agent.AgentAccuracy;
import io.corewarden.benchmarks.agent.AgentCpu;
import io.corewarden.benchmarks.agent.AgentGrowth;
import io.corewarden.benchmarks.agent.AgentMemory;
import io.corewarden.benchmarks.engine.TickBenchmark;
import io.corewarden.benchmarks.pipeline.AggregatorRate;
import io.corewarden.benchmarks.pipeline.SecondAggregator;
import io.corewarden.benchmarks.pipeline.SmallSite;
import io.corewarden.benchmarks.pipeline.WholeServer;
import io.corewarden.benchmarks.poll.GridEnginePoll;
import io.corewarden.benchmarks.poll.PbsPoll;
import io.corewarden.benchmarks.poll.SlurmPoll;
import java.util.List;
import java.util.Optional;

/** Every benchmark, in the order of the table. */
final class Benchmarks {

    static final List<Benchmark> ALL = List.of(
            new AgentCpu(),
            new AgentMemory(),
            new AgentGrowth(),
            new AgentAccuracy(),
            new AggregatorRate(),
            new SecondAggregator(),
            new WholeServer(),
            new TickBenchmark(),
            new SlurmPoll(),
            new GridEnginePoll(),
            new PbsPoll(),
            new SmallSite());

    private Benchmarks() {}

    static Optional<Benchmark> named(String name) {
        return ALL.stream().filter(benchmark -> benchmark.name().equals(name)).findFirst();
    }
}
