package io.corewarden.agent;

import io.corewarden.agent.attribution.Attribution;
import io.corewarden.agent.measure.Sampler;
import io.corewarden.agent.proc.Host;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.send.AgentCredential;
import io.corewarden.agent.send.Sender;
import io.corewarden.bus.Credential;
import io.corewarden.bus.Reloaded;
import io.corewarden.bus.text.Durations;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the parts together for one command line, and runs them. */
final class Agent {

    private static final Logger LOG = LoggerFactory.getLogger(Agent.class);

    private final Options options;
    private final ProcFs proc = new ProcFs(Path.of("/proc"));
    private final Host host = new Host(proc, Path.of("/sys"));

    Agent(Options options) {
        this.options = options;
    }

    void run(PrintStream out) throws UsageException, IOException, InterruptedException {
        Path file = options.credential();
        String node = node(file);
        Reloaded<Credential> credential = file == null ? null : watch(file, node);
        Attribution attribution = options.jobVariable() == null
                ? Attribution.bySchedulers(proc, options.gridEngineSpool())
                : Attribution.byVariable(proc, options.jobVariable());
        try (Metrics metrics = new Metrics();
                Sampler sampler = new Sampler(node, proc, host, attribution, System::nanoTime)) {
            if (options.metrics() != null) {
                metrics.serve(options.metrics());
            }
            SweepLoop loop = new SweepLoop(sampler, proc, metrics, options.interval());
            if (credential == null) {
                print(loop, out);
            } else {
                LOG.info("Measuring node {} every {}.", node, Durations.format(options.interval()));
                send(loop, Sender.to(credential), metrics);
            }
        }
    }

    private void print(SweepLoop loop, PrintStream out) throws IOException, InterruptedException {
        loop.run(sample -> {
            out.println(SampleJson.of(sample));
            // An error here is a reader that has had enough, such as head.
            return !out.checkError() && sample.getSequence() < options.samples();
        });
    }

    private static void send(SweepLoop loop, Sender sender, Metrics metrics) throws IOException, InterruptedException {
        metrics.watch(sender);
        Runnable shutDown = () -> {
            loop.stop();
            sender.close();
        };
        Runtime.getRuntime().addShutdownHook(new Thread(shutDown, "shutdown"));
        loop.run(sample -> {
            sender.offer(sample);
            return true;
        });
    }

    private String node(@Nullable Path credential) throws UsageException {
        if (options.node() != null) {
            return options.node();
        }
        try {
            String enrolled =
                    credential == null ? null : Credential.read(credential).node();
            return Options.nodeName(enrolled == null ? host.name() : enrolled);
        } catch (IOException e) {
            throw new UsageException(String.valueOf(e.getMessage()), e);
        }
    }

    private static Reloaded<Credential> watch(Path file, String node) throws UsageException {
        try {
            return AgentCredential.watch(file, node);
        } catch (IOException e) {
            throw new UsageException(String.valueOf(e.getMessage()), e);
        }
    }
}
