package io.corewarden.benchmarks.pipeline;

import io.corewarden.benchmarks.Bench;
import io.corewarden.benchmarks.Benchmark;
import io.corewarden.benchmarks.Target;
import java.util.List;

/** Every role and the broker in one process, with the launcher's defaults, under 32 full nodes. */
public final class SmallSite implements Benchmark {

    @Override
    public String name() {
        return "small-site";
    }

    @Override
    public List<String> jvmOptions() {
        return List.of("-Xmx128m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    }

    @Override
    public List<String> commandPrefix() {
        return PrivateNetwork.commandPrefix();
    }

    @Override
    public void run(Bench bench) throws Exception {
        LiveRun.Plan full = new LiveRun.Plan(
                32,
                5000,
                Integer.getInteger("corewarden.warm-up", 8),
                Integer.getInteger("corewarden.windows", 20),
                "");
        LiveRun.Result result = LiveRun.of(bench, bench.size(full, new LiveRun.Plan(32, 1000, 0, 1, "")));

        bench.figure("Peak resident", result.peakResidentMib(), "MiB", Target.atMost(400));
        bench.figure("Live heap", result.liveHeapMib(), "MiB");
        bench.figure("CPU", 100 * result.cores(), "% of a core", Target.atMost(6));
        WholeServer.parts(bench, result, 0.05);
    }
}
