package io.corewarden.console.answer;

import io.corewarden.bus.usage.NodeUsage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with this node? Its jobs and decisions are lists of their own, filtered by node.
 *
 * @param hardware as its agent last found it
 * @param unattributed used outside jobs, by strays and daemons alike
 * @param usage the lines {@code advertised}, {@code threads}, {@code granted}, {@code used}, {@code demand} and {@code
 *     unattributed}
 */
public record NodeDetail(
        NodeSummary node,
        List<String> queues,
        List<String> features,
        NodeUsage.@Nullable Hardware hardware,
        @Nullable Double unattributed,
        List<NodeUsage.Stray> strays,
        List<FindingSummary> findings,
        List<LoanSummary> loans,
        Series usage) {}
