package io.corewarden.agent;

import io.corewarden.agent.attribution.Attribution;
import io.corewarden.agent.measure.Sampler;
import io.corewarden.agent.proc.Host;
import io.corewarden.agent.proc.ProcFs;
import io.corewarden.agent.send.Producers;
import io.corewarden.agent.send.Sender;
import io.corewarden.bus.Credential;
import io.corewarden.bus.text.Durations;
import io.corewarden.bus.text.Text;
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
        Credential credential = options.credential() == null ? null : credential(options.credential());
        String node = node(credential);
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
                send(loop, Sender.to(credential.bus()), metrics);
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

    private String node(@Nullable Credential credential) throws UsageException {
        if (options.node() != null) {
            return options.node();
        }
        return Options.nodeName(credential == null || credential.node() == null ? host.name() : credential.node());
    }

    private static Credential credential(Path file) throws UsageException {
        String cure = ". Make one for an agent with: corewarden enroll --out FILE";
        try {
            Credential credential = Credential.read(file);
            if (!credential.role().equals("agent")) {
                throw new UsageException(
                        file + " is a credential for the role '" + Text.printable(credential.role(), 64) + "'" + cure);
            }
            Producers.check(credential.bus());
            return credential;
        } catch (IOException e) {
            throw new UsageException(String.valueOf(e.getMessage()), e);
        } catch (IllegalArgumentException e) {
            throw new UsageException(file + " has a setting that Kafka refuses: " + e.getMessage() + cure, e);
        }
    }
}
