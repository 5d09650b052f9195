package io.corewarden.server.doctor;

import io.corewarden.bus.json.DeadLetter;
import io.corewarden.bus.sample.Rejection;
import io.corewarden.bus.text.Text;
import io.corewarden.executor.check.Check;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The samples that the aggregator did not believe. It tells of one a minute in each partition, so these are examples. */
final class Rejections {

    private static final int MAX_NODES = 100;

    private final Map<Rejection, Set<String>> nodes = new EnumMap<>(Rejection.class);

    void add(DeadLetter letter) {
        Rejection.in(letter.cause()).ifPresent(why -> {
            Set<String> named = nodes.computeIfAbsent(why, key -> new TreeSet<>());
            if (named.size() < MAX_NODES) {
                named.add(Text.printable(letter.key(), 80));
            }
        });
    }

    boolean isEmpty() {
        return nodes.isEmpty();
    }

    List<Check> checks() {
        return nodes.entrySet().stream()
                .map(found -> Check.problem(
                        "agent-signature",
                        "The aggregator rejects samples that " + found.getKey().fault()
                                + ", such as some in the name of " + Words.some(found.getValue()) + ".",
                        found.getKey().cure()))
                .toList();
    }
}
