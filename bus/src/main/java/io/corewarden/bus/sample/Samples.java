package io.corewarden.bus.sample;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.Parser;
import com.google.protobuf.WireFormat;
import io.corewarden.bus.Format;
import io.corewarden.bus.Message;
import io.corewarden.bus.Topic;
import io.corewarden.bus.UnreadableRecordException;
import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.text.NodeNames;
import java.io.IOException;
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

    /** Up to this size a sample is parsed in one pass, since whatever it holds costs little memory. */
    private static final int SMALL_BYTES = 32 << 10;

    /** What a later agent added is passed over, and takes no memory. */
    private static final Parser<NodeSample> PARSER = DiscardUnknownFieldsParser.wrap(NodeSample.parser());

    private Samples() {}

    public static Message message(NodeSample sample) {
        return new Message(Topic.SAMPLES, NodeNames.canonical(sample.getNode()), sample.toByteArray(), Map.of());
    }

    public static NodeSample read(Message message) throws UnreadableRecordException {
        byte[] bytes = message.value();
        if (bytes == null) {
            throw new UnreadableRecordException("the sample is empty");
        }
        require(bytes.length <= Topic.MAX_RECORD_BYTES, "it is larger than 1 MiB once unpacked");
        NodeSample sample;
        try {
            if (bytes.length > SMALL_BYTES) {
                countParts(CodedInputStream.newInstance(bytes));
            }
            sample = PARSER.parseFrom(bytes);
        } catch (IOException e) {
            throw new UnreadableRecordException("not a sample: " + e.getMessage(), e);
        }
        if (sample.getFormat() > FORMAT) {
            throw refused("it " + Format.later(sample.getFormat(), FORMAT) + ". Upgrade the server before the agents");
        }
        require(sample.getFormat() == FORMAT, "it does not give its format");
        require(
                !message.key().isEmpty() && message.key().equals(NodeNames.canonical(sample.getNode())),
                "its key is not its node's name");
        require(isName(sample.getNode()) && isName(sample.getBootId()), "its node or boot id is too long");
        require(within(sample.getElapsedMillis(), 1, MAX_ELAPSED_MILLIS), "its interval is not 1 ms to 10 minutes");
        require(within(sample.getHeldMillis(), 0, MAX_HELD_MILLIS), "it was held for more than a day");
        require(within(sample.getUptimeMillis(), 0, 1L << 50), "its uptime is impossible");
        requireFew(sample.getClaimsCount(), sample.getProcessesCount());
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

    /** Two bytes make a claim, which takes forty times that once it is built. */
    private static void countParts(CodedInputStream fields) throws IOException, UnreadableRecordException {
        int claims = 0;
        int processes = 0;
        for (int tag = fields.readTag(); tag != 0 && fields.skipField(tag); tag = fields.readTag()) {
            claims += WireFormat.getTagFieldNumber(tag) == NodeSample.CLAIMS_FIELD_NUMBER ? 1 : 0;
            processes += WireFormat.getTagFieldNumber(tag) == NodeSample.PROCESSES_FIELD_NUMBER ? 1 : 0;
            requireFew(claims, processes);
        }
    }

    private static void requireFew(int claims, int processes) throws UnreadableRecordException {
        require(claims <= MAX_CLAIMS, "it has more than " + MAX_CLAIMS + " claims");
        require(processes <= MAX_PROCESSES, "it has more than " + MAX_PROCESSES + " processes");
    }

    private static boolean isName(String text) {
        return text.length() <= MAX_NAME_LENGTH;
    }

    private static boolean within(long value, long min, long max) {
        return value >= min && value <= max;
    }

    private static void require(boolean holds, String otherwise) throws UnreadableRecordException {
        if (!holds) {
            throw refused(otherwise);
        }
    }

    private static UnreadableRecordException refused(String why) {
        return new UnreadableRecordException("sample refused: " + why);
    }
}
