package io.corewarden.server.access;

import io.corewarden.bus.Credential;
import io.corewarden.bus.Message;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.sample.SampleKey;
import io.corewarden.bus.sample.Samples;
import io.corewarden.server.bus.Clients;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;

/** Root on one node, who has its credential and writes whatever they like with it. */
final class PlayedNode implements AutoCloseable {

    static final int PARTITIONS = 2;

    private final Credential credential;
    private final KafkaProducer<String, byte[]> producer;
    private long uptimeMillis;

    PlayedNode(Credential credential) {
        this.credential = credential;
        this.producer = Clients.producer(credential.bus());
    }

    /** One second, in which a job of this user ran this program on so many CPUs. */
    static NodeSample.Builder sample(String node, String job, String user, String program, int cpus) {
        return NodeSample.newBuilder()
                .setFormat(Samples.FORMAT)
                .setNode(node)
                .setBootId("boot")
                .setElapsedMillis(1000)
                .addClaims(Claim.newBuilder()
                        .setJob(job)
                        .setUser(user)
                        .setUsedMicros(cpus * 1_000_000L)
                        .setDemandMicros(cpus * 1_000_000L))
                .addProcesses(ProcessSample.newBuilder()
                        .setPid(100)
                        .setName(program)
                        .setUsedMillis(cpus * 1000)
                        .setThreads(cpus));
    }

    static int partitionOf(String node) {
        return SampleKey.partitionOf(node, PARTITIONS);
    }

    /** Sends it as the next sample, signed as an agent would. Returns what the topic now holds. */
    Message report(NodeSample.Builder sample) throws ExecutionException, InterruptedException {
        uptimeMillis += 1000;
        Message plain = Samples.message(sample.setUptimeMillis(uptimeMillis).build());
        Message signed = signed(plain);
        write(signed, partitionOf(plain.key()));
        return signed;
    }

    Message signed(Message message) {
        return credential.key().sign(message, partitionOf(message.key()), System.currentTimeMillis());
    }

    void write(Message message, int partition) throws ExecutionException, InterruptedException {
        producer.send(message.toRecord(credential.bus().cluster(), partition)).get();
    }

    @Override
    public void close() {
        producer.close();
    }
}
