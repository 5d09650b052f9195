package io.corewarden.agent;

import io.corewarden.bus.proto.Claim;
import io.corewarden.bus.proto.NodeSample;
import io.corewarden.bus.proto.ProcessSample;
import io.corewarden.bus.proto.Topology;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A sample as one line of JSON, with CPU in CPUs. It is all ASCII, so no locale can garble it. */
final class SampleJson {

    private SampleJson() {}

    static String of(NodeSample sample) {
        return new Members()
                .text("node", sample.getNode())
                .text("bootId", sample.getBootId())
                .put("sequence", sample.getSequence())
                .put("uptimeMillis", sample.getUptimeMillis())
                .put("elapsedMillis", sample.getElapsedMillis())
                .put("processes", array(sample.getProcessesList(), process -> process(process, sample)))
                .put("claims", array(sample.getClaimsList(), claim -> claim(claim, sample)))
                .put(
                        "memory",
                        new Members()
                                .put("totalKib", sample.getMemoryTotalKib())
                                .put("availableKib", sample.getMemoryAvailableKib()))
                .put("topology", topology(sample.getTopology()))
                .toString();
    }

    private static Members process(ProcessSample process, NodeSample sample) {
        Claim claim = sample.getClaims(process.getClaim());
        long usedMicros = process.getUsedMillis() * 1000L;
        return new Members()
                .put("pid", process.getPid())
                .text("name", process.getName())
                .text("user", claim.getUser())
                .put("job", job(claim))
                .put("used", cpus(usedMicros, sample))
                .put("demand", cpus(usedMicros + process.getWaitMillis() * 1000L, sample))
                .put("threads", process.getThreads());
    }

    private static Members claim(Claim claim, NodeSample sample) {
        return new Members()
                .put("job", job(claim))
                .text("user", claim.getUser())
                .put("uid", Integer.toUnsignedLong(claim.getUid()))
                .text(
                        "evidence",
                        claim.getEvidence().name().replace("EVIDENCE_", "").toLowerCase(Locale.ROOT))
                .put("obscure", claim.getObscure())
                .put("used", cpus(claim.getUsedMicros(), sample))
                .put("demand", cpus(claim.getDemandMicros(), sample))
                .put("residentKib", claim.getResidentKib())
                .put("processes", claim.getProcesses())
                .put("threads", claim.getThreads());
    }

    private static Members topology(Topology topology) {
        return new Members()
                .put("onlineThreads", topology.getOnlineThreads())
                .put("presentThreads", topology.getPresentThreads())
                .put("allowedThreads", topology.getAllowedThreads())
                .put("cores", topology.getCores())
                .put("sockets", topology.getSockets());
    }

    private static String job(Claim claim) {
        return claim.getJob().isEmpty() ? "null" : quoted(claim.getJob());
    }

    private static String cpus(long micros, NodeSample sample) {
        return BigDecimal.valueOf(Math.round((double) micros / sample.getElapsedMillis()), 3)
                .toPlainString();
    }

    private static <T> String array(List<T> items, Function<T, Members> each) {
        return items.stream().map(each).map(Members::toString).collect(Collectors.joining(",", "[", "]"));
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                json.append('\\').append(c);
            } else if (c < ' ' || c > '~') {
                json.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }

    private static final class Members {
        private final StringJoiner json = new StringJoiner(",", "{", "}");

        Members put(String name, Object value) {
            json.add(quoted(name) + ":" + value);
            return this;
        }

        Members text(String name, String value) {
            return put(name, quoted(value));
        }

        @Override
        public String toString() {
            return json.toString();
        }
    }
}
