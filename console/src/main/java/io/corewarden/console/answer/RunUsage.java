package io.corewarden.console.answer;

import io.corewarden.bus.usage.NodeUsage;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a job was granted, used and wanted. Every series has the lines {@code granted}, {@code used} and
 * {@code demand}.
 *
 * @param run the one shown; null if the job was never measured
 * @param runs all that were measured, oldest first
 * @param total over all its nodes. It comes a minute later than theirs, and is kept longer
 * @param nodes those that wanted most for their grant come first
 */
public record RunUsage(String job, @Nullable String run, List<String> runs, Series total, Page<OnNode> nodes) {
    /** A page holds no more nodes than this, whatever its limit. */
    public static final int MAX_NODES = 16;

    /** The run on one node. Load and processes are of its last active window, which ended {@code at}. */
    public record OnNode(String node, Instant at, Load load, List<NodeUsage.Program> topProcesses, Series usage) {}
}
