package io.corewarden.bus.sample;

import com.google.protobuf.InvalidProtocolBufferException;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.text.NodeNames;
import java.util.Map;

/** What a sample may hold. Agents stay within these limits, and the aggregator refuses what does not. */
public final class Samples {

    public static final int FORMAT = 1;
    public static final int MAX_CLAIMS = 1024;
    public static final int MAX_PROCESSES = 512;
    public static final int MAX_NAME_LENGTH = 255;
    public static final int MAX_ELAPSED_MILLIS = 600_000;
    public static final int MAX_HELD_MILLIS = 86_400_000;

    /** No claim uses or wants more CPUs than this; Linux cannot number more threads. */
    private static final long MAX_CPUS = 1 << 22;

    private Samples() {}

    public static Message message(NodeSample sample) {
        return new Message(Topic.SAMPLES, NodeNames.canonical(sample.getNode()), sample.toByteArray(), Map.of());
    }

    public static NodeSample read(Message message) throws UnreadableRecordException {
        byte[] bytes = message.value();
        if (bytes == null) {
            throw new UnreadableRecordException("the sample is empty");
        }
        NodeSample sample;
        try {
            sample = NodeSample.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new UnreadableRecordException("not a sample: " + e.getMessage(), e);
        }
        require(sample.getFormat() == FORMAT, "its format is not 1; upgrade the server before the agents");
        require(
                !message.key().isEmpty() && message.key().equals(NodeNames.canonical(sample.getNode())),
                "its key is not its node's name");
        require(isName(sample.getNode()) && isName(sample.getBootId()), "its node or boot id is too long");
        require(within(sample.getElapsedMillis(), 1, MAX_ELAPSED_MILLIS), "its interval is not 1 ms to 10 minutes");
        require(within(sample.getHeldMillis(), 0, MAX_HELD_MILLIS), "it was held for more than a day");
        require(within(sample.getUptimeMillis(), 0, 1L << 50), "its uptime is impossible");
        require(sample.getClaimsCount() <= MAX_CLAIMS, "it has more than " + MAX_CLAIMS + " claims");
        require(sample.getProcessesCount() <= MAX_PROCESSES, "it has more than " + MAX_PROCESSES + " processes");
        for (Claim claim : sample.getClaimsList()) {
            require(isName(claim.getJob()) && isName(claim.getUser()), "a job or user name is too long");
            require(
                    within(claim.getDemandMicros(), 0, MAX_CPUS * 1000 * sample.getElapsedMillis())
                            && within(claim.getUsedMicros(), 0, claim.getDemandMicros()),
                    "a claim's CPU time is impossible");
        }
        for (ProcessSample process : sample.getProcessesList()) {
            require(isName(process.getName()), "a process name is too long");
            require(within(process.getClaim(), 0, sample.getClaimsCount() - 1), "a process belongs to no claim");
            require(process.getUsedMillis() >= 0 && process.getWaitMillis() >= 0, "a process's CPU time is impossible");
        }
        return sample;
    }

    private static boolean isName(String text) {
        return text.length() <= MAX_NAME_LENGTH;
    }

    private static boolean within(long value, long min, long max) {
        return value >= min && value <= max;
    }

    private static void require(boolean holds, String otherwise) throws UnreadableRecordException {
        if (!holds) {
            throw new UnreadableRecordException("sample refused: " + otherwise);
        }
    }
}
