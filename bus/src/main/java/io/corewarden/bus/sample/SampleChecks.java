package io.corewarden.bus.sample;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one aggregator checks signatures against, and how many samples it has rejected. */
public final class SampleChecks {

    /** Admits every sample: for where no stranger can write one, as in a test of the windows. */
    public static final SampleChecks NONE = new SampleChecks();

    private final String cluster;
    private final @Nullable Supplier<SigningSecrets> secrets;
    private final Map<Rejection, Long> rejected = new ConcurrentHashMap<>();

    public SampleChecks(String cluster, Supplier<SigningSecrets> secrets) {
        this.cluster = cluster;
        this.secrets = secrets;
    }

    private SampleChecks() {
        this.cluster = "";
        this.secrets = null;
    }

    /** For one partition, read forwards from here. Whoever goes back to an earlier offset takes a new one. */
    public SampleGate gate() {
        return secrets == null
                ? (sample, partition, offset, brokerMillis, deadLetters) -> sample.value() != null
                : new SignatureGate(cluster, secrets, this::count);
    }

    public long rejected(Rejection why) {
        return rejected.getOrDefault(why, 0L);
    }

    private void count(Rejection why) {
        rejected.merge(why, 1L, Long::sum);
    }
}
